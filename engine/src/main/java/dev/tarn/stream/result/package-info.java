/// What dataflows are run for: the rows of a query, and the table of a materialized view.
@NullMarked
package dev.tarn.stream.result;

import org.jspecify.annotations.NullMarked;
