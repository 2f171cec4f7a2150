package dev.tarn.bench.auctions;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/// Makes events in their order: in each fifty a person, three auctions and then 46 bids.
public final class Generator {
    public static final int PEOPLE_PER_ROUND = 1;
    public static final int AUCTIONS_PER_ROUND = 3;
    public static final int BIDS_PER_ROUND = 46;
    private static final int ROUND = PEOPLE_PER_ROUND + AUCTIONS_PER_ROUND + BIDS_PER_ROUND;

    /// Just before the hour, so that queries by minute or by time of day meet two of them.
    private static final Instant START = Instant.parse("2026-01-01T07:59:50Z");

    private static final int FIRST_ID = 1000;
    private static final int FIRST_CATEGORY = 10;
    private static final int CATEGORIES = 5;
    private static final int ACTIVE_PEOPLE = 1000;
    private static final int OPEN_AUCTIONS = 100;

    /// An event may name one of so many ids that are yet to come.
    private static final int IDS_AHEAD = 10;

    /// A person or an auction stays the hot one until there are so many more.
    private static final int HOT_SPELL = 100;

    private static final double HOT_AUCTION_SHARE = 0.5;
    private static final double HOT_PERSON_SHARE = 0.75;
    private static final int PERSON_BYTES = 200;
    private static final int AUCTION_BYTES = 500;
    private static final int BID_BYTES = 100;

    private final long eventsPerSecond;
    private final SplittableRandom random;
    private final Words words;
    private long lastPerson = FIRST_ID - 1;
    private long lastAuction = FIRST_ID - 1;

    Generator(Traffic traffic) {
        eventsPerSecond = traffic.eventsPerSecond();
        random = new SplittableRandom(traffic.seed());
        words = new Words(random);
    }

    Event next(long number) {
        Instant time = START.plusMillis(number * 1000 / eventsPerSecond);
        long place = number % ROUND;
        if (place < PEOPLE_PER_ROUND) {
            return person(time);
        }
        return place < PEOPLE_PER_ROUND + AUCTIONS_PER_ROUND ? auction(time) : bid(time);
    }

    private Event person(Instant time) {
        List<Object> fields =
                List.of(
                        ++lastPerson,
                        words.name(),
                        words.emailAddress(),
                        words.cardNumber(),
                        words.city(),
                        words.state(),
                        time);
        return padded(Event.Kind.PERSON, fields, PERSON_BYTES - bytesOf(fields));
    }

    private Event auction(Instant time) {
        long initialBid = price();
        // The mean life is the time in which as many auctions start as are meant to be open.
        long meanMillis = 1000L * OPEN_AUCTIONS * ROUND / AUCTIONS_PER_ROUND / eventsPerSecond;
        List<Object> fields =
                List.of(
                        ++lastAuction,
                        words.text(20),
                        words.text(100),
                        initialBid,
                        initialBid + price(),
                        time,
                        time.plusMillis(1 + random.nextLong(Math.max(1, 2 * meanMillis))),
                        somebody(hot(lastPerson)),
                        FIRST_CATEGORY + random.nextLong(CATEGORIES));
        return padded(Event.Kind.AUCTION, fields, AUCTION_BYTES - bytesOf(fields));
    }

    private Event bid(Instant time) {
        long auction =
                random.nextDouble() < HOT_AUCTION_SHARE
                        ? hot(lastAuction)
                        : recent(lastAuction, OPEN_AUCTIONS);
        // The hot bidder is not the hot seller.
        long bidder = somebody(hot(lastPerson) + 1);
        Words.Channel channel = words.channel();
        List<Object> fields =
                List.of(auction, bidder, price(), channel.name(), channel.url(), time);
        // Nexmark's size of a bid leaves out its channel and address.
        return padded(Event.Kind.BID, fields, BID_BYTES - 4 * Long.BYTES);
    }

    private long somebody(long hotPerson) {
        return random.nextDouble() < HOT_PERSON_SHARE
                ? hotPerson
                : recent(lastPerson, ACTIVE_PEOPLE);
    }

    private static long hot(long lastId) {
        return lastId - lastId % HOT_SPELL;
    }

    private long recent(long lastId, int count) {
        return random.nextLong(Math.max(FIRST_ID, lastId - count + 1), lastId + IDS_AHEAD + 1);
    }

    /// In cents, from a dollar to a million, with each power of ten as likely as another.
    private long price() {
        return Math.round(StrictMath.pow(10, random.nextDouble(2, 8)));
    }

    /// Adds the field `extra`, which has `meanBytes` give or take a fifth.
    private Event padded(Event.Kind kind, List<Object> fields, int meanBytes) {
        List<Object> all = new ArrayList<>(fields);
        all.add(words.letters(random.nextInt(meanBytes * 4 / 5, meanBytes * 6 / 5 + 1)));
        return new Event(kind, all);
    }

    private static int bytesOf(List<Object> fields) {
        return fields.stream()
                .mapToInt(field -> field instanceof String text ? text.length() : Long.BYTES)
                .sum();
    }
}
