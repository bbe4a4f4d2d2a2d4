//! The options of loading and linking code, which hiprtc shares.

use super::enumerations;

enumerations! {
    hipJitOption {
        hipJitOptionMaxRegisters = 0, hipJitOptionThreadsPerBlock = 1, hipJitOptionWallTime = 2,
        hipJitOptionInfoLogBuffer = 3, hipJitOptionInfoLogBufferSizeBytes = 4, hipJitOptionErrorLogBuffer = 5,
        hipJitOptionErrorLogBufferSizeBytes = 6, hipJitOptionOptimizationLevel = 7, hipJitOptionTargetFromContext = 8,
        hipJitOptionTarget = 9, hipJitOptionFallbackStrategy = 10, hipJitOptionGenerateDebugInfo = 11,
        hipJitOptionLogVerbose = 12, hipJitOptionGenerateLineInfo = 13, hipJitOptionCacheMode = 14,
        hipJitOptionSm3xOpt = 15, hipJitOptionFastCompile = 16, hipJitOptionGlobalSymbolNames = 17,
        hipJitOptionGlobalSymbolAddresses = 18, hipJitOptionGlobalSymbolCount = 19, hipJitOptionLto = 20,
        hipJitOptionFtz = 21, hipJitOptionPrecDiv = 22, hipJitOptionPrecSqrt = 23, hipJitOptionFma = 24,
        hipJitOptionPositionIndependentCode = 25, hipJitOptionMinCTAPerSM = 26, hipJitOptionMaxThreadsPerBlock = 27,
        hipJitOptionOverrideDirectiveValues = 28, hipJitOptionNumOptions = 29, hipJitOptionIRtoISAOptExt = 10000,
        hipJitOptionIRtoISAOptCountExt = 10001,
    }
    hipJitInputType {
        hipJitInputCubin = 0, hipJitInputPtx = 1, hipJitInputFatBinary = 2, hipJitInputObject = 3,
        hipJitInputLibrary = 4, hipJitInputNvvm = 5, hipJitNumLegacyInputTypes = 6, hipJitInputLLVMBitcode = 100,
        hipJitInputLLVMBundledBitcode = 101, hipJitInputLLVMArchivesOfBundledBitcode = 102, hipJitInputSpirv = 103,
        hipJitNumInputTypes = 10,
    }
    hipJitCacheMode {
        hipJitCacheOptionNone = 0, hipJitCacheOptionCG = 1, hipJitCacheOptionCA = 2,
    }
    hipJitFallback {
        hipJitPreferPTX = 0, hipJitPreferBinary = 1,
    }
    hipLibraryOption_e {
        hipLibraryHostUniversalFunctionAndDataTable = 0, hipLibraryBinaryIsPreserved = 1,
    }
}

pub type hipLibraryOption = hipLibraryOption_e;
