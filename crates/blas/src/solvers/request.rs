//! A call of rocSOLVER. That is loaded at its first use, so that other programs do not carry its LAPACK.

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::Form;
use crate::prelude::*;

const MOST_WORDS: usize = 14;

/// Every argument is a whole number or an address. Linux passes each in a word, and lets a caller pass more than are
/// taken, so this type serves all the functions.
type Function =
    unsafe extern "C" fn(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64) -> rocblas_status;

pub struct Request {
    form: Form,
    words: SmallVec<[i64; MOST_WORDS]>,
}

/// The one that lies beside this library.
fn load() -> Option<libloading::Library> {
    unsafe extern "C" {
        /// The first of the four addresses is that of the file's name.
        fn dladdr(address: usize, found: &mut [*const c_char; 4]) -> c_int;
    }
    let mut found = [std::ptr::null(); 4];
    // SAFETY: the name lasts while this library is loaded, and ours have no constructors.
    unsafe {
        let own = (dladdr(load as fn() -> _ as usize, &mut found) != 0).then(|| CStr::from_ptr(found[0]))?;
        let path = Path::new(OsStr::from_bytes(own.to_bytes())).with_file_name("librocsolver.so.0");
        libloading::Library::new(path).inspect_err(|error| explain(format_args!("cannot load rocSOLVER: {error}"))).ok()
    }
}

impl Request {
    pub fn new(call: &Call, form: Form) -> Self {
        Self { form, words: SmallVec::new() }.numbers([call.handle as i64])
    }

    pub fn numbers<const COUNT: usize>(mut self, numbers: [i64; COUNT]) -> Self {
        self.words.extend(numbers);
        self
    }

    pub fn results(self, results: Results<Int>) -> Self {
        self.numbers([results.address as i64])
    }

    pub fn matrices<T>(self, arrays: Arrays<T>, leading_dimension: Int) -> Self {
        self.numbers([arrays.layout().address as i64, leading_dimension]).stride_of(arrays)
    }

    pub fn vectors<T>(self, arrays: Arrays<T>) -> Self {
        self.numbers([arrays.layout().address as i64]).stride_of(arrays)
    }

    /// In the batched form they lie in one array, with no table and no gaps.
    pub fn pivots(self, pivots: Arrays<Int>, length: Int) -> Self {
        if self.form == Form::Batched { self.vectors(pivots).numbers([length]) } else { self.vectors(pivots) }
    }

    fn stride_of<T>(self, arrays: Arrays<T>) -> Self {
        if self.form == Form::Strided { self.numbers([arrays.layout().stride]) } else { self }
    }

    pub fn send<T: Element>(mut self, name: &str, count: BatchCount) -> Outcome {
        static ROCSOLVER: LazyLock<Option<libloading::Library>> = LazyLock::new(load);
        let letter = match T::NAME {
            "f32" => "s",
            "f64" => "d",
            "c32" => "c",
            _ => "z",
        };
        let ending = match self.form {
            Form::Single => "\0",
            Form::Batched => "_batched\0",
            Form::Strided => "_strided_batched\0",
        };
        let symbol = Name::of(["rocsolver_", letter, name, ending]);
        let library = ROCSOLVER.as_ref().ok_or(Failure::NotImplemented)?;
        self.words.resize(MOST_WORDS, count);
        let w = &self.words;
        // SAFETY: the words are the function's arguments, and the program vouches for their memory.
        let status = unsafe {
            let function = library.get::<Function>(symbol.as_bytes()).map_err(|_| Failure::NotImplemented)?;
            function(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], w[12], w[13])
        };
        match status {
            rocblas_status_success => Ok(()),
            rocblas_status_invalid_pointer | rocblas_status_invalid_size | rocblas_status_invalid_value => {
                Err(Failure::InvalidValue)
            }
            rocblas_status_not_implemented => Err(Failure::NotImplemented),
            rocblas_status_memory_error => Err(Failure::OutOfMemory),
            _ => Err(Failure::Internal),
        }
    }
}
