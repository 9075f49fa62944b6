package dev.outboxee.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.outboxee.admin.AuditEntry;
import dev.outboxee.admin.Backfill;
import dev.outboxee.admin.DeliveryInfo;
import dev.outboxee.admin.Depth;
import dev.outboxee.admin.DestinationInfo;
import dev.outboxee.admin.ErrorGroup;
import dev.outboxee.admin.EventInfo;
import dev.outboxee.admin.Overview;
import dev.outboxee.admin.Parity;
import dev.outboxee.admin.Timeline;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenApiTest {
    private final SwaggerParseResult parsed;

    OpenApiTest() throws IOException {
        try (InputStream file = Api.class.getResourceAsStream("web/openapi.yaml")) {
            parsed = new OpenAPIV3Parser().readContents(new String(file.readAllBytes(), UTF_8), null, null);
        }
    }

    @Test
    void itIsValidAndHasEveryRouteWithItsInputs() {
        assertThat(parsed.getMessages()).isEmpty();
        assertThat(parsed.getOpenAPI().getPaths())
                .containsOnlyKeys(Api.ROUTES.stream().map(Api.Route::path).toList());
        for (Api.Route route : Api.ROUTES) {
            PathItem path = parsed.getOpenAPI().getPaths().get(route.path());
            Collection<String> described = route.method().equals("GET")
                    ? Stream.ofNullable(path.getGet().getParameters())
                            .flatMap(List::stream)
                            .map(parameter -> name(parameter.get$ref()))
                            .filter(name -> !name.endsWith("Path"))
                            .toList()
                    : properties(name(path.getPost()
                            .getRequestBody()
                            .getContent()
                            .get("application/json")
                            .getSchema()
                            .get$ref()));
            assertThat(described).as(route.path()).containsExactlyInAnyOrderElementsOf(route.inputs());
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                DeliveryInfo.class,
                EventInfo.class,
                Timeline.class,
                Timeline.Follower.class,
                Timeline.Failure.class,
                ErrorGroup.class,
                DestinationInfo.class,
                Depth.class,
                Overview.class,
                Overview.Trend.class,
                Overview.Sample.class,
                AuditEntry.class,
                Parity.class,
                Backfill.class,
                Backfill.Progress.class,
                Api.Caller.class
            })
    void eachSchemaHasItsRecordsComponents(Class<?> type) {
        assertThat(properties(type.getSimpleName()))
                .containsExactlyElementsOf(Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
    }

    private Set<String> properties(String name) {
        Schema<?> schema = parsed.getOpenAPI().getComponents().getSchemas().get(name);
        return schema.getProperties().keySet();
    }

    private static String name(String reference) {
        return reference.substring(reference.lastIndexOf('/') + 1);
    }
}
