/// Mirrors of other systems' databases. A mirror is a job that commits rows, changes of tables and
/// its place in the source's log together. Whatever goes wrong with one table, the job goes back to
/// its last commit and goes on without that table.
@NullMarked
package dev.tarn.session.mirror;

import org.jspecify.annotations.NullMarked;
