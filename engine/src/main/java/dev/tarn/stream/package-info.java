/// Keeps the result of a query right as its input changes. A stream is a series of batches whose
/// rows carry weights (Budiu and others, "DBSP"). Filters, projections and functions are those of
/// `execute`; each other step has a form that keeps state and does work by the size of a change.
///
/// `compile` turns plans into a [dev.tarn.stream.flow.Dataflow] of the operators in `group`,
/// `join`, `rank` and `time`, which `source` feeds and whose rows `state` keeps. Uses the packages
/// up to `execute`.
@NullMarked
package dev.tarn.stream;

import org.jspecify.annotations.NullMarked;
