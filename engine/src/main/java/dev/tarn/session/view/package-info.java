/// Materialized views that always equal their query. One is filled from a snapshot, and from then
/// on each commit that changes its tables changes it too.
@NullMarked
package dev.tarn.session.view;

import org.jspecify.annotations.NullMarked;
