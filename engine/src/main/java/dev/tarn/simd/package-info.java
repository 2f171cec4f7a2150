/// The few loops that the JIT cannot vectorize by itself. Each has a plain form, and a twin on the
/// Vector API that takes over once it is compiled. Callers see only [dev.tarn.simd.Loops]. Uses no
/// other package.
@NullMarked
package dev.tarn.simd;

import org.jspecify.annotations.NullMarked;
