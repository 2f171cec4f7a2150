/// What a module offers so that a database of another system can be mirrored. The module knows that
/// system and says what happens there; the engine keeps the tables and makes the commits.
@NullMarked
package dev.tarn.connector.mirror;

import org.jspecify.annotations.NullMarked;
