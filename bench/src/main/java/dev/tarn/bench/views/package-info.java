/// What a change of one row costs under a materialized view, at two sizes of its table.
@NullMarked
package dev.tarn.bench.views;

import org.jspecify.annotations.NullMarked;
