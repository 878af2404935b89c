package dev.sonde.search.rules;

/**
 * What slow inputs have in common.
 *
 * @param text such as "POST /cart/add at least 3 times and GET /cart at least once"; holds no secret
 * @param slow how many slow inputs satisfy it, whether or not they satisfy another rule too
 * @param fast how many fast inputs satisfy it
 */
public record SlowInputRule(String text, int slow, int fast) {}
