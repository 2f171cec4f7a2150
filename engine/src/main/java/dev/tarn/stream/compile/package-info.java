/// Turns optimized plans into dataflows. On its way up a plan it works out what is known of each
/// stream: whether it retracts, its keys, and which columns follow time. Those choose the
/// operators.
@NullMarked
package dev.tarn.stream.compile;

import org.jspecify.annotations.NullMarked;
