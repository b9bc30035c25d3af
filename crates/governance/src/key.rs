//! A person's signing key, and the passphrase that alone opens it.

use std::sync::Arc;

use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use countersign_core::Person;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use hex::FromHex;
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::denied::{Denied, require};
use crate::{Claim, canonical};

/// The first byte of a locked key. It stands for the costs below, so that they can be raised.
const FORMAT: u8 = 1;
const MEMORY_KIB: u32 = 64 * 1024;
const PASSES: u32 = 2;

/// Whoever acts. Only a key can sign.
#[derive(Clone, Debug)]
pub enum Actor {
    /// The operating-system user. Its name may be a registered user's too, and is unauthenticated all the same.
    Local(String),
    /// A name that the caller gives. It may not be a registered user's.
    Stated(String),
    /// A user whom a server has authenticated, and whose key is closed. They can prepare and stop, never decide.
    LoggedIn(String),
    Signer {
        name: String,
        key: Arc<Key>,
    },
    /// A user for whom a chat platform speaks. They can only decide a gate that accepts that.
    Attested {
        name: String,
        claim: Claim,
    },
}

impl Actor {
    /// In its canonical form.
    pub fn name(&self) -> String {
        canonical(self.given_name())
    }

    pub(crate) fn given_name(&self) -> &str {
        let (Self::Local(name)
        | Self::Stated(name)
        | Self::LoggedIn(name)
        | Self::Signer { name, .. }
        | Self::Attested { name, .. }) = self;
        name
    }
}

/// Whatever a [`Person`] says of itself, it is only a name.
impl From<Person> for Actor {
    fn from(person: Person) -> Self {
        Self::Stated(person.name)
    }
}

/// Its secret half is wiped when it is dropped, and left out of `Debug`.
#[derive(Debug)]
pub struct Key(SigningKey);

impl Key {
    pub fn from_seed(random: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(random))
    }

    pub fn public(&self) -> String {
        hex::encode(self.0.verifying_key())
    }

    /// The key, encrypted under the passphrase. The random bytes are both the salt and the nonce.
    pub fn lock(&self, passphrase: &str, random: [u8; 24]) -> Result<Vec<u8>, Denied> {
        require(!passphrase.is_empty(), "a passphrase cannot be empty")?;
        let sealed = cipher(passphrase, &random)?.encrypt(&random.into(), self.0.as_bytes().as_slice());
        let sealed = sealed.map_err(|_| Denied::Invalid("the key cannot be encrypted".into()))?;
        Ok([&[FORMAT], random.as_slice(), &sealed].concat())
    }

    /// None if the passphrase is wrong.
    pub fn unlock(locked: &[u8], passphrase: &str) -> Result<Option<Self>, Denied> {
        let parts = locked.strip_prefix(&[FORMAT]).and_then(<[u8]>::split_first_chunk::<24>);
        let (random, sealed) = parts.ok_or_else(|| Denied::Invalid("the stored key is damaged".into()))?;
        let seed = cipher(passphrase, random)?.decrypt(random.into(), sealed).map(Zeroizing::new);
        Ok(seed.ok().and_then(|seed| seed.as_slice().try_into().ok().map(Self::from_seed)))
    }

    pub(crate) fn sign(&self, statement: &[u8]) -> String {
        hex::encode(self.0.sign(statement).to_bytes())
    }
}

pub(crate) fn verifies(key: &str, statement: &[u8], signature: &str) -> bool {
    let key = FromHex::from_hex(key).ok().and_then(|bytes| VerifyingKey::from_bytes(&bytes).ok());
    let signature = FromHex::from_hex(signature).ok().map(|bytes| Signature::from_bytes(&bytes));
    key.zip(signature).is_some_and(|(key, signature)| key.verify_strict(statement, &signature).is_ok())
}

fn cipher(passphrase: &str, salt: &[u8]) -> Result<XChaCha20Poly1305, Denied> {
    // An input method may type the same passphrase in another width.
    let passphrase = Zeroizing::new(passphrase.nfkc().collect::<String>());
    let mut secret = Zeroizing::new([0; 32]);
    Params::new(MEMORY_KIB, PASSES, 1, None)
        .map(|params| Argon2::new(Algorithm::Argon2id, Version::V0x13, params))
        .and_then(|argon2| argon2.hash_password_into(passphrase.as_bytes(), salt, secret.as_mut_slice()))
        .map_err(|error| Denied::Invalid(format!("the passphrase cannot be used: {error}")))?;
    Ok(XChaCha20Poly1305::new((&*secret).into()))
}
