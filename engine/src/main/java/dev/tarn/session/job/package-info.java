/// Streaming inserts, in the foreground and as stored jobs. A job moves in epochs, and each commits
/// its output, its state and its sources' positions together, which is all that exactly once needs.
@NullMarked
package dev.tarn.session.job;

import org.jspecify.annotations.NullMarked;
