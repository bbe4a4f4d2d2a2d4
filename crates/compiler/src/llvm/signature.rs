//! Changing parameters. LLVM can add one only by making the function and its calls anew.

use std::ptr::null_mut;

use llvm_sys::core::*;

use super::{Builder, Module, Type, Value, context};

/// LLVM's indices for the function, its result and each parameter.
fn attribute_places(parameters: usize) -> impl Iterator<Item = u32> {
    [u32::MAX].into_iter().chain(0..=parameters as u32)
}

fn extended(function_type: Type, last: Type) -> Type {
    function_type.return_type().function(&[&function_type.parameter_types()[..], &[last]].concat())
}

impl Module {
    /// Gives the function that takes `old`'s place. Each call still needs [`Value::append_argument`].
    pub fn append_parameter(&self, old: Value, ty: Type) -> Value {
        let (name, parameters) = (old.name(), old.parameters());
        old.set_name("");
        let new = self.add_function(&name, extended(old.value_type(), ty));
        new.set_linkage(old.linkage());
        new.set_calling_convention(old.calling_convention());
        new.take_subprogram(old);
        for place in attribute_places(parameters.len()) {
            let mut attributes = vec![null_mut(); ffi!(LLVMGetAttributeCountAtIndex(old.0, place)) as usize];
            ffi!(LLVMGetAttributesAtIndex(old.0, place, attributes.as_mut_ptr()));
            attributes.into_iter().for_each(|attribute| ffi!(LLVMAddAttributeAtIndex(new.0, place, attribute)));
        }
        for block in old.blocks() {
            ffi!(LLVMRemoveBasicBlockFromParent(block.0));
            ffi!(LLVMAppendExistingBasicBlock(new.0, block.0));
        }
        parameters.into_iter().zip(new.parameters()).for_each(|(old, new)| old.replace_uses_with(new));
        old.replace_uses_with(new);
        old.delete();
        new
    }
}

impl Value {
    /// Gives a function's parameter a `"key"` attribute.
    pub fn add_parameter_flag(self, index: u32, key: &str) {
        let flag = ffi!(LLVMCreateStringAttribute(context(), key.as_ptr().cast(), key.len() as u32, c"".as_ptr(), 0));
        ffi!(LLVMAddAttributeAtIndex(self.0, index + 1, flag));
    }

    /// Gives the call that takes this one's place.
    pub fn append_argument(self, argument: Value) -> Value {
        let mut arguments = self.arguments();
        let places = attribute_places(arguments.len());
        arguments.push(argument);
        let new =
            Builder::before(self).call_pointer(extended(self.call_type(), argument.ty()), self.called(), &arguments);
        new.set_calling_convention(self.calling_convention());
        for place in places {
            let mut attributes = vec![null_mut(); ffi!(LLVMGetCallSiteAttributeCount(self.0, place)) as usize];
            ffi!(LLVMGetCallSiteAttributes(self.0, place, attributes.as_mut_ptr()));
            attributes.into_iter().for_each(|attribute| ffi!(LLVMAddCallSiteAttribute(new.0, place, attribute)));
        }
        self.replace_with(new);
        new
    }
}
