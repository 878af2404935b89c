package com.example.problems;

import java.io.IOException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;

/**
 * Asks three services with Apache's client, and a credit bureau takes 45 ms for its full report. The twin asks it for
 * the score alone.
 */
public final class LoanOffers {
    record Offer(int applicant, double income, double percent) {}

    private final CloseableHttpClient client = HttpClients.createDefault();
    private final BasicHttpClientResponseHandler text = new BasicHttpClientResponseHandler();
    private final Launch launch;

    private LoanOffers(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jetty(launch, "/offers", new LoanOffers(launch)::offer);
        Launch.ready();
    }

    private Offer offer(int applicant) throws IOException {
        String income = client.execute(new HttpGet(launch.remote("/incomes/" + applicant, 2)), text);
        HttpGet bureau = new HttpGet(
                launch.mended()
                        ? launch.remote("/bureau/scores/" + applicant, 2)
                        : launch.remote("/bureau/reports/" + applicant, 45));
        String score = client.execute(bureau, text); // The problem.
        String base = client.execute(new HttpGet(launch.remote("/base-rate", 1)), text);
        return new Offer(applicant, Double.parseDouble(income), Double.parseDouble(base) + Double.parseDouble(score));
    }
}
