/// Tables as MySQL defines them. The log's rows do not say what their columns are, so definitions
/// are read from SHOW CREATE TABLE, and then follow the statements in the log. A statement is
/// followed only where its effect is certain; after any other, the table is copied again.
@NullMarked
package dev.tarn.mysql.schema;

import org.jspecify.annotations.NullMarked;
