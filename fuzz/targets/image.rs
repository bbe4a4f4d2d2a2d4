//! An image's bytes. Any input is also tried as the payload behind a good header.
#![cfg_attr(fuzzing, no_main)]

use rosehip_abi::image::{FORMAT_VERSION, Image, MAGIC};

rosehip_fuzz::target!(decode);

fn decode(input: &[u8]) {
    let length = (input.len() as u64).to_le_bytes();
    for bytes in [input, &[&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &length, input].concat()] {
        let _ = Image::verify(bytes);
        if let Ok(image) = Image::decode(bytes) {
            let again = image.encode().expect("what was decoded can be encoded");
            assert_eq!(Image::verify(&again).and_then(|()| Image::decode(&again)), Ok(image));
        }
    }
}
