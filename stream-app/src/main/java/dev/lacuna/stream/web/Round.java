package dev.lacuna.stream.web;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One pass over the event streams. What several of them want is worked out once. */
final class Round {
    private final Ward ward;
    private final Census census;
    private final long now;
    private final Map<WardQuery, Cards> pages = new HashMap<>();
    private final Map<Edition, String> cards = new HashMap<>();

    /** Everything that a card's content depends on. */
    record Edition(String entity, long version, Status status, List<Integer> channels) {}

    record Cards(int total, List<Timeline> timelines, List<Edition> editions) {}

    Round(Ward ward, Census census) {
        this.ward = ward;
        this.census = census;
        now = ward.now();
        census.renew();
    }

    Ward ward() {
        return ward;
    }

    long now() {
        return now;
    }

    Cards page(WardQuery query) {
        return pages.computeIfAbsent(query, unused -> {
            Census.Page page = census.page(query);
            List<Edition> editions = page.timelines().stream()
                    .map(t -> new Edition(t.entity(), t.version(), ward.status(t, now), page.channelsOf(t, query)))
                    .toList();
            return new Cards(page.total(), page.timelines(), editions);
        });
    }

    String card(Timeline timeline, Edition edition) {
        return cards.computeIfAbsent(edition, unused -> Json.text(Card.of(timeline, edition.channels(), ward, now)));
    }
}
