//! The functions that a module imports.

#![expect(unsafe_code, reason = "the boundary with JavaScript")]

mod raw {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        pub fn request(buffer: *mut u8, length: usize);
        pub fn tell(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
        pub safe fn is_stopped() -> bool;
    }
}

pub use raw::is_stopped;

pub fn request(length: usize) -> String {
    let mut buffer = vec![0; length];
    // SAFETY: the page writes only within the length that it is given.
    unsafe { raw::request(buffer.as_mut_ptr(), length) };
    String::from_utf8_lossy(&buffer).into_owned()
}

pub fn tell(json: &str, bytes: &[u8]) {
    // SAFETY: the page copies both before it returns, and changes neither.
    unsafe { raw::tell(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) };
}
