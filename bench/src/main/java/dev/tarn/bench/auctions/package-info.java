/// A seeded generator of people, auctions and bids, in the shape of the Nexmark benchmark's.
@NullMarked
package dev.tarn.bench.auctions;

import org.jspecify.annotations.NullMarked;
