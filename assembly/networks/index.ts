// SIMD kernels in AssemblyScript. They work in the memory of tfjs's wasm back end, so they must own none:
// no allocation, no strings, no library function with a table. Pointers are byte offsets, and strides count floats.
// Relaxed SIMD would be faster, but rounds differently from one processor to the next.
export { attend, attendGradient } from "./attention";
export { columnSums, multiply } from "./matrices";
export { adam, orthonormalise } from "./optimiser";
export { gruStep, gruStepGradient } from "./recurrent";
export { combine, dot, normalise, normaliseGradient, silu, siluGradient } from "./rows";
