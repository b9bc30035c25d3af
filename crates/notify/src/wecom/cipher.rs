//! How WeCom signs and encrypts what passes through a callback URL.

use std::fmt;

use aes::Aes256;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD};
use base64::{Engine, alphabet};
use cbc::cipher::block_padding::NoPadding;
use cbc::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use sha1::{Digest, Sha1};

/// WeCom pads to twice the cipher's block, so the cipher's own padding will not do.
const PADDED_TO: usize = 32;
/// WeCom makes keys of 43 random characters, which are seldom canonical Base64.
const KEY_TEXT: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

pub struct Cipher {
    token: String,
    key: [u8; 32],
    vector: [u8; 16],
    corp_id: String,
}

impl Cipher {
    /// None unless `key` is an EncodingAESKey.
    pub fn new(token: &str, key: &str, corp_id: &str) -> Option<Self> {
        let key: [u8; 32] = KEY_TEXT.decode(key).ok()?.try_into().ok()?;
        Some(Self { token: token.into(), key, vector: *key.first_chunk()?, corp_id: corp_id.into() })
    }

    pub fn signature(&self, timestamp: &str, nonce: &str, encrypted: &str) -> String {
        let mut parts = [&self.token, timestamp, nonce, encrypted];
        parts.sort_unstable();
        hex::encode(Sha1::digest(parts.concat()))
    }

    /// Check the signature first. None also if the message is for another corporation.
    pub fn decrypt(&self, encrypted: &str) -> Option<String> {
        let cipher = cbc::Decryptor::<Aes256>::new(&self.key.into(), &self.vector.into());
        let padded = cipher.decrypt_padded_vec::<NoPadding>(&STANDARD.decode(encrypted).ok()?).ok()?;
        let padding = Some(usize::from(*padded.last()?)).filter(|length| (1..=PADDED_TO).contains(length))?;
        let (length, rest) = padded.get(16..padded.len().checked_sub(padding)?)?.split_first_chunk()?;
        let (message, corp_id) = rest.split_at_checked(u32::from_be_bytes(*length).try_into().ok()?)?;
        String::from_utf8(message.into()).ok().filter(|_| corp_id == self.corp_id.as_bytes())
    }

    pub fn encrypt(&self, message: &str, random: [u8; 16]) -> String {
        let length = u32::try_from(message.len()).unwrap_or(u32::MAX).to_be_bytes();
        let mut plain = [&random, length.as_slice(), message.as_bytes(), self.corp_id.as_bytes()].concat();
        let padding = PADDED_TO - plain.len() % PADDED_TO;
        plain.resize(plain.len() + padding, padding as u8);
        let cipher = cbc::Encryptor::<Aes256>::new(&self.key.into(), &self.vector.into());
        STANDARD.encode(cipher.encrypt_padded_vec::<NoPadding>(&plain))
    }
}

impl fmt::Debug for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cipher").field("corp_id", &self.corp_id).finish_non_exhaustive()
    }
}
