/* Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`. */
#pragma once

typedef enum hipJitOption {
  hipJitOptionMaxRegisters = 0, hipJitOptionThreadsPerBlock = 1,
  hipJitOptionWallTime = 2, hipJitOptionInfoLogBuffer = 3,
  hipJitOptionInfoLogBufferSizeBytes = 4, hipJitOptionErrorLogBuffer = 5,
  hipJitOptionErrorLogBufferSizeBytes = 6, hipJitOptionOptimizationLevel = 7,
  hipJitOptionTargetFromContext = 8, hipJitOptionTarget = 9,
  hipJitOptionFallbackStrategy = 10, hipJitOptionGenerateDebugInfo = 11,
  hipJitOptionLogVerbose = 12, hipJitOptionGenerateLineInfo = 13,
  hipJitOptionCacheMode = 14, hipJitOptionSm3xOpt = 15,
  hipJitOptionFastCompile = 16, hipJitOptionGlobalSymbolNames = 17,
  hipJitOptionGlobalSymbolAddresses = 18, hipJitOptionGlobalSymbolCount = 19,
  hipJitOptionLto = 20, hipJitOptionFtz = 21,
  hipJitOptionPrecDiv = 22, hipJitOptionPrecSqrt = 23,
  hipJitOptionFma = 24, hipJitOptionPositionIndependentCode = 25,
  hipJitOptionMinCTAPerSM = 26, hipJitOptionMaxThreadsPerBlock = 27,
  hipJitOptionOverrideDirectiveValues = 28, hipJitOptionNumOptions = 29,
  hipJitOptionIRtoISAOptExt = 10000, hipJitOptionIRtoISAOptCountExt = 10001,
} hipJitOption;
typedef enum hipJitInputType {
  hipJitInputCubin = 0, hipJitInputPtx = 1,
  hipJitInputFatBinary = 2, hipJitInputObject = 3,
  hipJitInputLibrary = 4, hipJitInputNvvm = 5,
  hipJitNumLegacyInputTypes = 6, hipJitInputLLVMBitcode = 100,
  hipJitInputLLVMBundledBitcode = 101, hipJitInputLLVMArchivesOfBundledBitcode = 102,
  hipJitInputSpirv = 103, hipJitNumInputTypes = 10,
} hipJitInputType;
typedef enum hipJitCacheMode {
  hipJitCacheOptionNone = 0, hipJitCacheOptionCG = 1,
  hipJitCacheOptionCA = 2,
} hipJitCacheMode;
typedef enum hipJitFallback {
  hipJitPreferPTX = 0, hipJitPreferBinary = 1,
} hipJitFallback;
enum hipLibraryOption_e {
  hipLibraryHostUniversalFunctionAndDataTable = 0, hipLibraryBinaryIsPreserved = 1,
};
typedef enum hipLibraryOption_e hipLibraryOption;
