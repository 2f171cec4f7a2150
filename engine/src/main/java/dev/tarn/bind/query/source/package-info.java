/// Sources that are more than their rows: those with keys and watermarks, and the rows of views
/// that are kept up to date.
@NullMarked
package dev.tarn.bind.query.source;

import org.jspecify.annotations.NullMarked;
