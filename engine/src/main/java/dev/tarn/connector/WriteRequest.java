package dev.tarn.connector;

import java.util.List;
import java.util.Optional;

/// What a job needs of a sink.
///
/// @param bookmarks the writer's own, as the last commit left them
/// @param jobKey as in [ReadRequest]
/// @param key the positions of columns in which no two rows are alike, if any are known
public record WriteRequest(
        Bookmarks bookmarks,
        Optional<String> jobKey,
        Optional<List<Integer>> key,
        Cancellation cancellation) {}
