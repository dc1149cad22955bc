//! One copy of each distinct shader, and its compiled form, for as long as any effect uses it.
//!
//! An edited effect is lowered again. Unless its graphs have changed, it then finds its shaders here, already compiled.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;

use super::Shader;
use super::compile::{CompiledShader, compile};
use crate::prelude::Context;

#[derive(Default)]
pub struct ShaderCache(Mutex<HashMap<Arc<Shader>, SharedShader>>);

/// Two that come from one cache are equal when their shaders are, which takes no time to find.
#[derive(Clone)]
pub struct SharedShader(Arc<Entry>);

struct Entry {
    shader: Arc<Shader>,
    compiled: OnceLock<Result<CompiledShader, String>>,
}

impl ShaderCache {
    pub fn share(&self, shader: Shader) -> SharedShader {
        let shader = Arc::new(shader);
        let new = || SharedShader(Arc::new(Entry { shader: shader.clone(), compiled: OnceLock::new() }));
        self.entries().entry(shader.clone()).or_insert_with(new).clone()
    }

    pub fn forget_unused(&self) {
        self.entries().retain(|_, shared| Arc::strong_count(&shared.0) > 1);
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<Arc<Shader>, SharedShader>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SharedShader {
    pub fn shader(&self) -> &Shader {
        &self.0.shader
    }

    /// An error says why it is not valid.
    pub fn compiled(&self, cx: &Context) -> Result<&CompiledShader, &String> {
        self.0.compiled.get_or_init(|| compile(self.shader(), cx)).as_ref()
    }
}

impl PartialEq for SharedShader {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SharedShader {}

impl std::hash::Hash for SharedShader {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
