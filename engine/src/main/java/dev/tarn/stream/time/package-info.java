/// Operators that follow time: sorting by it, sessions, and OVER along it. Their input is never
/// retracted, and neither is what they give.
@NullMarked
package dev.tarn.stream.time;

import org.jspecify.annotations.NullMarked;
