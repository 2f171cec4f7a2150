package dev.tarn.bench.auctions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private static final Traffic TRAFFIC = new Traffic(20_000, 1_000, 1);
    private static final List<Event> EVENTS = TRAFFIC.events().toList();

    @Test
    void theSeedAloneDecidesTheEvents() {
        assertThat(TRAFFIC.events().toList()).isEqualTo(EVENTS);
        assertThat(new Traffic(20_000, 1_000, 2).events().toList()).isNotEqualTo(EVENTS);
    }

    @Test
    void kindsHaveTheirProportionsAndSizes() {
        assertThat(rowsOf(Event.Kind.PERSON)).hasSize(400);
        assertThat(rowsOf(Event.Kind.AUCTION)).hasSize(1_200);
        assertThat(rowsOf(Event.Kind.BID)).hasSize(18_400);
        assertThat(meanBytes(Event.Kind.PERSON, _ -> true)).isCloseTo(200, within(5.0));
        assertThat(meanBytes(Event.Kind.AUCTION, _ -> true)).isCloseTo(500, within(5.0));
        assertThat(meanBytes(Event.Kind.BID, field -> field != 3 && field != 4))
                .isCloseTo(100, within(1.0));
    }

    @Test
    void bidsFavourTheHotAuctionAndBidderAndSpreadOverSixPowersOfTen() {
        assertThat(shareOfBids(0, auction -> auction % 100 == 0)).isCloseTo(0.5, within(0.02));
        assertThat(shareOfBids(1, bidder -> bidder % 100 == 1)).isCloseTo(0.75, within(0.02));
        assertThat(shareOfBids(2, price -> price >= 100 && price <= 100_000_000)).isEqualTo(1);
        assertThat(shareOfBids(2, price -> price < 10_000)).isCloseTo(1 / 3.0, within(0.02));
        assertThat(shareOfBids(2, price -> price >= 1_000_000)).isCloseTo(1 / 3.0, within(0.02));
    }

    @Test
    void timeFollowsTheRateAndAuctionsExpireAfterTheyOpen() {
        List<Instant> times =
                rowsOf(Event.Kind.BID).stream().map(bid -> (Instant) bid.get(5)).toList();
        assertThat(times).isSorted();
        assertThat(Duration.between(times.getFirst(), times.getLast())).hasMillis(19_995);
        assertThat(rowsOf(Event.Kind.AUCTION))
                .allMatch(auction -> ((Instant) auction.get(6)).isAfter((Instant) auction.get(5)));
    }

    private static List<List<Object>> rowsOf(Event.Kind kind) {
        return EVENTS.stream().filter(event -> event.kind() == kind).map(Event::fields).toList();
    }

    private static double shareOfBids(int field, LongPredicate test) {
        return rowsOf(Event.Kind.BID).stream()
                .collect(Collectors.averagingInt(bid -> test.test((Long) bid.get(field)) ? 1 : 0));
    }

    private static double meanBytes(Event.Kind kind, IntPredicate counts) {
        return rowsOf(kind).stream()
                .mapToInt(row ->
                        IntStream.range(0, row.size())
                                .filter(counts)
                                .map(field ->
                                        row.get(field) instanceof String text
                                                ? text.length()
                                                : Long.BYTES)
                                .sum())
                .average()
                .orElseThrow();
    }
}
