package dev.outboxee.jpa.internal.store;

import dev.outboxee.OutboxException;
import dev.outboxee.admin.Depth;
import dev.outboxee.admin.DestinationInfo;
import dev.outboxee.admin.Overview;
import dev.outboxee.admin.Page;
import dev.outboxee.jpa.internal.store.Call.Of;
import dev.outboxee.spi.Census;
import dev.outboxee.spi.Registry;
import dev.outboxee.spi.Service;
import dev.outboxee.spi.Text;
import dev.outboxee.spi.TopicPattern;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows destinations: their rows, their depths, who serves them and how they have fared. */
record Board(Database database, Survey survey, Vault vault) {
    private static final int SLOTS = 60;
    private static final int SLOT_SECONDS = 30;

    private record Reported(String destination, Overview.Sample sample) {}

    Overview overview() {
        Census census = survey.current();
        Map<String, Depth> depths = census.by(line -> Registry.family(line.destination()));
        return database.inquiry(session -> {
            Instant now = session.now();
            LiveNodes nodes = LiveNodes.read(session, now);
            List<DestinationState> states = session.call("destination-states")
                    .with("fixed", true)
                    .with("limit", Integer.MAX_VALUE)
                    .list(DestinationState::read);
            for (String family : families(session, depths.keySet())) {
                states.add(new DestinationState(family, null, null, null, null));
            }
            Map<String, List<Overview.Sample>> reported = session
                    .call("samples")
                    .with("since", now.minusSeconds(SLOTS * SLOT_SECONDS))
                    .list(row -> new Reported(
                            row.text(1),
                            new Overview.Sample(row.instant(2), row.number(3), row.number(4), row.number(5))))
                    .stream()
                    .collect(Collectors.groupingBy(
                            Reported::destination, Collectors.mapping(Reported::sample, Collectors.toList())));
            return new Overview(
                    census.at(),
                    nodes.count(),
                    infos(session, states, depths, nodes, now).stream()
                            .filter(info -> !info.topics().isEmpty()
                                    || info.name().endsWith("*")
                                    || depths.containsKey(info.name()))
                            .map(info -> trend(info, reported.getOrDefault(info.name(), List.of()), now))
                            .toList());
        });
    }

    Page<DestinationInfo> endpoints(String text, @Nullable String after, int limit) {
        int probe = Search.probe(limit);
        Map<String, Depth> depths = survey.current().by(Census.Line::destination);
        return database.inquiry(session -> {
            Instant now = session.now();
            List<DestinationState> states = session.call("destination-states")
                    .with("text", Text.note(text.strip()))
                    .with("after", after == null ? "" : Text.destination(after))
                    .with("limit", probe)
                    .list(DestinationState::read);
            return Search.page(
                    infos(session, states, depths, LiveNodes.read(session, now), now), limit, DestinationInfo::name);
        });
    }

    /** One probe of the index for each type of registered destination. */
    private static Set<String> families(Session session, Set<String> counted) throws SQLException {
        Set<String> families =
                counted.stream().filter(name -> name.endsWith("*")).collect(Collectors.toCollection(TreeSet::new));
        for (String after = ""; ; ) {
            Optional<String> next =
                    session.call("any-registered").with("after", after).first(row -> Registry.family(row.text(1)));
            if (next.isEmpty()) {
                return families;
            }
            families.add(next.get());
            after = new TopicPattern(next.get()).last();
        }
    }

    private List<DestinationInfo> infos(
            Session session, List<DestinationState> states, Map<String, Depth> depths, LiveNodes nodes, Instant now)
            throws SQLException {
        record Route(String destination, String topic, boolean cdc) {}
        Map<String, List<Route>> routes = session
                .call("topics-of")
                .with("destinations", Of.VARCHAR, states, DestinationState::name)
                .list(row -> new Route(row.text(1), row.text(2), row.flag(3)))
                .stream()
                .collect(Collectors.groupingBy(Route::destination));
        List<DestinationInfo> infos = new ArrayList<>();
        for (DestinationState state : states) {
            List<Route> own = routes.getOrDefault(state.name(), List.of());
            Optional<Service> service = nodes.serving(state.name()).stream().findFirst();
            String kind = own.stream().anyMatch(Route::cdc)
                    ? "cdc"
                    : Registry.typeOf(state.name())
                            .or(() -> service.map(Service::kind))
                            .orElse(null);
            infos.add(new DestinationInfo(
                    state.name(),
                    kind,
                    address(state).or(() -> service.map(Service::address)).orElse(null),
                    state.tenant(),
                    own.stream().map(Route::topic).toList(),
                    state.paused(),
                    state.heldUntil(now),
                    state.throttle(),
                    service.isPresent(),
                    depths.getOrDefault(state.name(), Depth.NONE)));
        }
        return infos;
    }

    private Optional<String> address(DestinationState state) {
        try {
            return Optional.ofNullable(state.ciphertext())
                    .map(stored -> vault.unseal(state.name(), stored).get("url"))
                    .map(Text::origin);
        } catch (OutboxException e) {
            // A node without the key can still show everything else.
            return Optional.empty();
        }
    }

    private static Overview.Trend trend(DestinationInfo info, List<Overview.Sample> reported, Instant now) {
        Overview.Sample[] slots = new Overview.Sample[SLOTS];
        Arrays.setAll(
                slots,
                slot -> new Overview.Sample(
                        now.minusSeconds((SLOTS - 1L - slot) * SLOT_SECONDS),
                        slot == SLOTS - 1 ? info.depth().backlog() : 0,
                        0,
                        0));
        for (Overview.Sample sample : reported) {
            int slot = SLOTS
                    - 1
                    - (int) Math.max(
                            0,
                            Math.min(
                                    SLOTS - 1,
                                    Duration.between(sample.at(), now).toSeconds() / SLOT_SECONDS));
            Overview.Sample sum = slots[slot];
            slots[slot] = new Overview.Sample(
                    sum.at(),
                    Math.max(sum.backlog(), sample.backlog()),
                    sum.delivered() + sample.delivered(),
                    sum.failed() + sample.failed());
        }
        double perSecond = (slots[SLOTS - 1].delivered() + slots[SLOTS - 2].delivered()) / (2.0 * SLOT_SECONDS);
        long ready = info.depth().pending() + info.depth().delivering();
        boolean held = ready == 0 ? info.depth().backlog() > 0 : perSecond == 0 || info.paused();
        Long drain = held ? null : Long.valueOf(ready == 0 ? 0 : (long) Math.ceil(ready / perSecond));
        return new Overview.Trend(info, perSecond, drain, List.of(slots));
    }
}
