/// A folder of files as the sink of a stream. An epoch's rows go to hidden files, the job's commit
/// names those, and only then do they get their real names.
@NullMarked
package dev.tarn.connector.folder.write;

import org.jspecify.annotations.NullMarked;
