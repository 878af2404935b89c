package dev.sonde.http.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamedWritesTest {
    private final Policy policy = Policy.of("http://localhost:8080");

    private static List<Request> gets(String targets) {
        return Stream.of(targets.strip().split("\\s+")).map(Request::get).toList();
    }

    @Test
    void aGetThatNamesAChangeIsAWrite() {
        List<Request> changes = gets("""
                /orders/7/delete /orders/7/DELETE/ /orders/delete/7 /deleteOrder.do?id=7 /delete_order.php
                /orders/7/%64elete /orders/7/%2564elete /orders/7/delete;jsessionid=1 /orders/7/delete.json
                /deleteorder /orderdelete /bulkDeleteOrders /orders/7:cancel /order!remove.action /cart/remove-item/3
                /admin/reset /reset-password /cache/clear /cart/add?item=3 /orderUpdate.do /users/3/deactivate
                /orders/7/archive /posts/3/like /delete-all-orders-of-this-user /findAndRemove /deleteLog
                /users.setPhoto /channels.archive /doUpdateOrder
                /orders?action=delete /orders?action=frobnicate /orders?ACTION=deleteOrder /orders?op=remove
                /orders?do=cancel /orders?cmd=getAndDelete /orders?delete=7 /orders?delete /orders?deleteId=7
                /orders;action=delete /orders?order%5Baction%5D=close /shop?add-to-cart=7 /index.php?r=order/delete
                /orders/7?_method=DELETE /orders/7?_method=put /orders/7?%5Fmethod=PATCH /orders/7?method=POST
                /jobs/7/abort /keys/7/rotate /jobs/7/force-stop /users/bob/follow /cache/refresh /db/migrate/
                /db/seed /tasks/7/done
                /files/delete/a.png /files/a.jpg?delete /?q=node/7/delete /index.php?route=checkout/cart/add
                /graphql?query=mutation%7Bx%7D /sql?q=DELETE+FROM+orders
                """);
        assertThat(changes).allSatisfy(request -> {
            assertThat(policy.refusal(request).map(Dropped::why).orElse("")).contains("--allow-writes");
            assertThat(policy.allowingWrites().refusal(request)).isEmpty();
        });
    }

    @Test
    void soIsOneThatNamesTheAct() {
        assertThat(gets("""
                        /jobs/7/cancellation /jobs/7/cancelation /deletion /removal /deleting /cancelling /resetting
                        /orders/7/Deletion.do /deletion/7 /account-deletion /accountDeletion /accountdeletion
                        /deletingOrder?id=7 /deletion-request /keys/7/revocation /users/3/deactivation /cache/flushing
                        /cache/clearing /orders/7/updating /orderCreation /activation/a1 /tickets/7/closure
                        /jobs/7/stopping /orders/7/archiving /db/seeding /orders?deletion=7 /orders?op=removal
                        /orders?confirm_deletion=true
                        """))
                .allSatisfy(request -> assertThat(
                                policy.refusal(request).map(Dropped::why).orElse(""))
                        .as(request.url())
                        .contains("names a change"));
    }

    @Test
    void aStateOrAThingThatIsNamedAfterAnActIsRead() {
        assertThat(gets("""
                        /settings /setting /orders /posts /updates /deletions /jobs/7/cancellations /orders/cancelled
                        /cancellation-policy /cancellation-fee /approval-queue /pending-approval /getCancellation
                        /users/bob/following /orders/7/shipping /users/7/subscription /assignment/3 /pricing /ping
                        /blog/deleting-a-file /moving-average /products/noise-cancelling-headphones /booking/7
                        /orders?status=deleting /orders?type=cancellation /hotels?free_cancellation=true
                        /orders?deletion_date=1 /orders?sort=creation /confirmation
                        """))
                .allSatisfy(request -> assertThat(policy.refusal(request)).isEmpty());
    }

    @Test
    void soIsOneThatNamesItInAHeaderOrABody() {
        Request get = Request.get("/orders/7");
        assertThat(policy.refusal(get.withHeaders(List.of(new Header("X-HTTP-Method-Override", "DELETE")))))
                .isPresent();
        assertThat(policy.refusal(get.withHeaders(List.of(new Header("X-HTTP-Method-Override", "GET")))))
                .isEmpty();
        assertThat(policy.refusal(get.withBody(Body.of("{\"action\":\"delete\"}"))))
                .isPresent();
    }

    @Test
    void noRedirectOrPlaceholderLeadsToAChange() throws InterruptedException {
        try (LoopbackServer server = new LoopbackServer();
                TrafficClient client = new TrafficClient(
                        Policy.of(server.url()),
                        Duration.ofMinutes(1),
                        TrafficClient.UNLIMITED_RATE,
                        Map.of("VERB", "delete"))) {
            server.on("/go", exchange -> LoopbackServer.answer(exchange, 302, "Location", "/orders/7/delete"));
            assertThat(client.newUser().send(Request.get("/go"), 0).status()).isEqualTo(302);
            assertThat(client.warnings()).singleElement().asString().contains("GET /go", "names a change (delete)");

            Request filled = Placeholders.declared(Request.get("/orders/7/${VERB}"));
            assertThatThrownBy(() -> client.newUser().send(filled, 0)).hasMessageContaining("--allow-writes");
            assertThat(server.lines()).containsExactly("GET /go");
        }
    }

    @Test
    void ordinaryReadsAreSent() {
        assertThat(gets("""
                        /orders?status=cancelled /deleted-items /updates /address /posts /settings /presets /delivery
                        /orders?include_deleted=true /orders?sort=updated /orders?updatedAt=1&create_time=2 /creator
                        /search?q=delete /search?q=how+to+reset /blog/how-to-delete-a-file /products/chess-set
                        /archive/2024 /checkout /owners/1/edit /owners/new /refund-policy /cancellations /last-update
                        /wiki?action=view /api?action=getOrders /calc?op=and /orders?_method=GET /img/delete.png
                        /canDelete /items?enable_cache=true /items?delete=false /v1/start /removals /add-ons
                        /lastUpdateTime /users.list /report.pdf /items?refresh=true /sync/status /?q=node/7 /blog/2024/archive.png
                        """))
                .allSatisfy(request -> assertThat(policy.refusal(request)).isEmpty());
    }
}
