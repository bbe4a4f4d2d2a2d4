use rosehip_device::{Error, MemoryKind, Pattern, Rows};

use super::*;
use crate::memory::{Allocation, Registration};

#[test]
fn an_unaligned_pattern_is_filled_by_columns() {
    #[derive(Default)]
    #[repr(align(4))]
    struct Aligned([AtomicU8; 10]);
    check(|context| {
        let Aligned(bytes) = Box::leak(Box::default());
        let to = Rows { address: bytes.as_ptr() as Address + 1, pitch: 8 };
        submit(&queue(context), Command::Fill { to, pattern: Pattern::U32(0x0403_0201), row_bytes: 8, rows: 1 });
        assert_eq!(bytes.each_ref().map(|byte| byte.load(SeqCst)), [0, 1, 2, 3, 4, 1, 2, 3, 4, 0]);
    });
}

#[test]
fn managed_memory_never_outgrows_the_card() {
    check(|context| {
        let allocate = |bytes| Allocation::new(context, MemoryKind::Managed, bytes);
        assert_eq!(allocate(FREE_BYTES + 1).err(), Some(Error::OutOfMemory));
        let untouched = allocate(FREE_BYTES).unwrap();
        assert_eq!(allocate(TOTAL_BYTES - FREE_BYTES + 1).err(), Some(Error::OutOfMemory));
        drop(untouched);
        assert!(allocate(FREE_BYTES).is_ok());
    });
}

#[test]
fn only_read_only_pages_are_registered_as_such() {
    check(|context| {
        for page in [READ_ONLY_PAGE, 2 * READ_ONLY_PAGE] {
            // SAFETY: the stand-in does not touch the page.
            assert_eq!(unsafe { Registration::new(context, page, 1) }.err(), None);
        }
    });
}
