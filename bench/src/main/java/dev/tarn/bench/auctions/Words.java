package dev.tarn.bench.auctions;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The text fields of events. States and hot channels are those that Nexmark's queries name.
final class Words {
    private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
    private static final List<String> CITIES =
            List.of(
                    "Tucson",
                    "Fresno",
                    "Sacramento",
                    "Pocatello",
                    "Eugene",
                    "Salem",
                    "Spokane",
                    "Tacoma",
                    "Laramie",
                    "Idaho Falls");
    private static final List<String> HOT_CHANNELS =
            List.of("Apple", "Google", "Facebook", "Baidu");
    private static final int OTHER_CHANNELS = 10_000;
    private static final double SHARE_WITH_CHANNEL_ID = 0.9;
    private static final int NAME_PARTS = 10;

    private final SplittableRandom random;
    private final List<String> nameParts;
    private final List<Channel> hotChannels;
    private final List<Channel> otherChannels;

    record Channel(String name, String url) {}

    Words(SplittableRandom random) {
        this.random = random;
        nameParts = Stream.generate(() -> text(8)).limit(NAME_PARTS).toList();
        hotChannels = HOT_CHANNELS.stream().map(name -> new Channel(name, url())).toList();
        otherChannels = IntStream.range(0, OTHER_CHANNELS).mapToObj(this::otherChannel).toList();
    }

    String name() {
        return anyOf(nameParts) + " " + anyOf(nameParts);
    }

    String emailAddress() {
        return text(7) + "@" + text(5) + ".test";
    }

    String cardNumber() {
        return random.ints(4, 1000, 10_000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }

    String city() {
        return anyOf(CITIES);
    }

    String state() {
        return anyOf(STATES);
    }

    Channel channel() {
        return anyOf(random.nextBoolean() ? hotChannels : otherChannels);
    }

    /// At least three letters, and fewer than `limit`.
    String text(int limit) {
        return letters(random.nextInt(3, limit));
    }

    String letters(int count) {
        char[] letters = new char[count];
        for (int index = 0; index < count; index++) {
            letters[index] = (char) ('a' + random.nextInt(26));
        }
        return new String(letters);
    }

    private Channel otherChannel(int number) {
        String parameter =
                random.nextDouble() < SHARE_WITH_CHANNEL_ID
                        ? "&channel_id=" + random.nextInt(Integer.MAX_VALUE)
                        : "";
        return new Channel("channel-" + number, url() + parameter);
    }

    private String url() {
        return "https://auctions.example/%s/%s/%s/lot.html?page=1"
                .formatted(text(5), text(5), text(5));
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
