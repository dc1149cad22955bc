//! Compiling a function for several instruction sets, and choosing one at run time.

/// The vectors that hot loops run on. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    /// What the game was compiled for, such as SSE2 or NEON.
    #[default]
    Baseline,
    /// 256 bits, on x86-64, with BMI2.
    Avx2,
    /// 512 bits, on x86-64.
    Avx512,
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Supported(InstructionSet);

impl Supported {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            let has_avx2 = has!("avx2") && has!("bmi2");
            if has_avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl") {
                return Self(InstructionSet::Avx512);
            }
            if has_avx2 {
                return Self(InstructionSet::Avx2);
            }
        }
        Self(InstructionSet::Baseline)
    }

    pub fn new(set: InstructionSet) -> Option<Self> {
        (set <= Self::best().0).then_some(Self(set))
    }

    pub fn at_most(self, set: InstructionSet) -> Self {
        Self(self.0.min(set))
    }

    pub fn get(self) -> InstructionSet {
        self.0
    }
}

/// Gives each function a copy for every instruction set, and calls the one that `on` names. What the body calls must
/// be inlined, or it is compiled for the baseline.
macro_rules! for_each_instruction_set {
    ($(
        $(#[doc = $doc:literal])*
        #[on($set:expr)]
        $vis:vis fn $name:ident $(<$k:ident: $bound:ident>)? ($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block
    )*) => {$(
        $(#[doc = $doc])*
        $vis fn $name $(<$k: $bound>)? ($($argument: $type),*) $(-> $result)? {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi2")]
            fn avx512 $(<$k: $bound>)? ($($argument: $type),*) $(-> $result)? $body

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi2")]
            fn avx2 $(<$k: $bound>)? ($($argument: $type),*) $(-> $result)? $body

            match $crate::instructions::Supported::get($set) {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: a `Supported` holds only a set whose features were detected on this processor.
                $crate::instructions::InstructionSet::Avx512 => unsafe { avx512 $(::<$k>)? ($($argument),*) },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: as above.
                $crate::instructions::InstructionSet::Avx2 => unsafe { avx2 $(::<$k>)? ($($argument),*) },
                _ => $body,
            }
        }
    )*};
}
pub(crate) use for_each_instruction_set;
