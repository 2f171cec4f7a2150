/// Batches of weighted rows: netting them out, and telling their groups apart.
@NullMarked
package dev.tarn.stream.change;

import org.jspecify.annotations.NullMarked;
