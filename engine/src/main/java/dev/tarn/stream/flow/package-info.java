/// How changes move: operators joined by bounded buffers, and flushed one after another, from the
/// sources to the results. One thread drives them, and hands only work without state to others.
@NullMarked
package dev.tarn.stream.flow;

import org.jspecify.annotations.NullMarked;
