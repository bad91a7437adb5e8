package dev.lacuna.stream.web;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One page of the ward. */
final class WardWatch implements Watch {
    private final WardQuery query;
    private List<Round.Edition> told = List.of();
    private int toldTotal = -1;

    /** @param entities the cards that changed, or were not on the page before */
    private record Change(int total, List<String> order, List<RawValue> entities) {}

    WardWatch(WardQuery query) {
        this.query = query;
    }

    @Override
    public void catchUp(Round round, Events events) {
        Round.Cards page = round.page(query);
        if (page.total() == toldTotal && page.editions().equals(told)) {
            return;
        }
        Set<Round.Edition> known = Set.copyOf(told);
        List<RawValue> changed = new ArrayList<>();
        for (int i = 0; i < page.editions().size(); i++) {
            Round.Edition edition = page.editions().get(i);
            if (!known.contains(edition)) {
                changed.add(new RawValue(round.card(page.timelines().get(i), edition)));
            }
        }
        told = page.editions();
        toldTotal = page.total();
        List<String> order = told.stream().map(Round.Edition::entity).toList();
        events.add("ward", Json.text(new Change(toldTotal, order, changed)));
    }
}
