//! Objects of the program's, which graphs and their launches keep alive.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::Graph;
use super::scratch::Scratch;
use crate::sync::Mutex;
use crate::table::{Id, Table, fresh_id};
use crate::{Error, HostFunction, Result, valid};

static OBJECTS: Table<Weak<UserObject>> = Table::empty();

/// A graph's, with how many it holds of each.
pub(super) type References = BTreeMap<Id, (Arc<UserObject>, u64)>;

pub struct UserObject {
    id: Id,
    content: Content,
    /// The program's own references. While there are any, the object holds itself.
    own: Mutex<(Option<Arc<Self>>, u64)>,
}

enum Content {
    Destructor(HostFunction),
    /// The runtime's own, for which the program has no handle.
    Scratch(Scratch),
}

impl UserObject {
    pub fn new(destructor: HostFunction, references: u32) -> Result<Arc<Self>> {
        check_count(references)?;
        let object = Arc::new(Self { id: fresh_id(), content: Content::Destructor(destructor), own: Mutex::default() });
        OBJECTS.insert(object.id, Arc::downgrade(&object));
        object.retain(references).map(|()| object)
    }

    pub(super) fn of_scratch(scratch: Scratch) -> Arc<Self> {
        Arc::new(Self { id: fresh_id(), content: Content::Scratch(scratch), own: Mutex::default() })
    }

    pub(super) fn scratch(&self) -> Option<&Scratch> {
        if let Content::Scratch(scratch) = &self.content { Some(scratch) } else { None }
    }

    pub fn find(id: Id) -> Result<Arc<Self>> {
        OBJECTS.get(id).and_then(|object| object.upgrade()).ok_or(Error::InvalidValue)
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn retain(self: &Arc<Self>, count: u32) -> Result<()> {
        check_count(count)?;
        let mut own = self.own.lock();
        *own = (Some(self.clone()), own.1 + u64::from(count));
        Ok(())
    }

    /// Releasing more references than are held changes nothing.
    pub fn release(self: &Arc<Self>, count: u32) -> Result<()> {
        check_count(count)?;
        let mut own = self.own.lock();
        own.1 = own.1.checked_sub(count.into()).unwrap_or(own.1);
        if own.1 == 0 {
            own.0 = None;
        }
        Ok(())
    }
}

fn check_count(count: u32) -> Result<()> {
    valid((1..=i32::MAX as u32).contains(&count))
}

impl Drop for UserObject {
    fn drop(&mut self) {
        OBJECTS.remove(self.id);
        if let Content::Destructor(destructor) = &self.content {
            (destructor.run)();
        }
    }
}

impl Graph {
    /// With `is_move`, the references are taken from the program's own.
    pub fn retain(&self, object: &Arc<UserObject>, count: u32, is_move: bool) -> Result<()> {
        check_count(count)?;
        self.contents.lock().user_objects.entry(object.id).or_insert((object.clone(), 0)).1 += u64::from(count);
        if is_move { object.release(count) } else { Ok(()) }
    }

    pub fn release(&self, object: &Arc<UserObject>, count: u32) -> Result<()> {
        check_count(count)?;
        let objects = &mut self.contents.lock().user_objects;
        if let Some((_, held)) = objects.get_mut(&object.id) {
            *held = held.saturating_sub(count.into());
        }
        objects.retain(|_, (_, held)| *held > 0);
        Ok(())
    }
}
