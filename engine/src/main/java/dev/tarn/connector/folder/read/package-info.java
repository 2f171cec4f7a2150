/// A folder of files as the source of a job. Each file has a bookmark, which says how many of its
/// rows have been given and what its bytes were.
@NullMarked
package dev.tarn.connector.folder.read;

import org.jspecify.annotations.NullMarked;
