package dev.sonde.vertical.spec;

import dev.sonde.common.InputException;
import dev.sonde.common.Spelling;
import dev.sonde.vertical.grammar.SpecLexer;
import dev.sonde.vertical.grammar.SpecParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** A specification's text: parses it, and words errors with their place. */
final class SpecificationText extends BaseErrorListener {
    /** Also bounds how deeply an expression can nest. */
    private static final int MAX_TOKENS_IN_STATEMENT = 400;

    private static final List<Map.Entry<Integer, String>> KINDS = List.of(
            Map.entry(SpecLexer.NAME, "a name"),
            Map.entry(SpecLexer.NUMBER, "a number"),
            Map.entry(SpecLexer.TEXT, "a text in double quotes"));

    private final String file;
    private final CommonTokenStream tokens;

    SpecificationText(String text, String file) {
        this.file = file;
        tokens = new CommonTokenStream(new SpecLexer(CharStreams.fromString(text.replaceAll("\r\n?", "\n"))));
    }

    SpecParser.FileContext parse() {
        tokens.fill();
        int inStatement = 0;
        for (Token token : tokens.getTokens()) {
            inStatement = token.getText().equals(";")
                    ? 0
                    : inStatement + (token.getChannel() == Token.DEFAULT_CHANNEL ? 1 : 0);
            if (inStatement > MAX_TOKENS_IN_STATEMENT) {
                throw error(
                        token,
                        "A statement may have " + MAX_TOKENS_IN_STATEMENT
                                + " words and signs. Split it, or add the missing ';'.");
            }
        }
        SpecParser parser = new SpecParser(tokens);
        parser.removeErrorListeners();
        parser.addErrorListener(this);
        return parser.file();
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> recognizer,
            Object symbol,
            int line,
            int column,
            String message,
            @Nullable RecognitionException cause) {
        Parser parser = (Parser) recognizer;
        Token found = (Token) symbol;
        IntervalSet expected = cause == null ? parser.getExpectedTokens() : cause.getExpectedTokens();
        List<String> words = expected.toList().stream()
                .map(type -> parser.getVocabulary().getLiteralName(type))
                .filter(Objects::nonNull)
                .filter(word -> !expected.contains(SpecLexer.NAME) || !Character.isLetter(word.charAt(1)))
                .toList();
        Token before = tokens.LT(-1);
        if (words.contains("';'") && !words.contains("'}'") && before != null && before.getLine() < found.getLine()) {
            throw error(
                    before.getLine(),
                    before.getCharPositionInLine() + before.getText().length(),
                    "The statement does not end. Add ';'.");
        }
        List<String> choices = new ArrayList<>(words);
        KINDS.stream().filter(kind -> expected.contains(kind.getKey())).forEach(kind -> choices.add(kind.getValue()));
        String what =
                found.getType() == Token.EOF ? "The text ends here" : "'" + found.getText() + "' does not fit here";
        String near = found.getType() == SpecLexer.NAME
                ? Spelling.suggestion(
                        "'" + found.getText() + "'",
                        words.stream()
                                .filter(word -> Character.isLetter(word.charAt(1)))
                                .toList())
                : found.getText().equals("=") && words.contains("';'") ? " To compare, write '=='." : "";
        String remedy = choices.isEmpty()
                ? " Remove it."
                : " Write " + (choices.size() > 1 ? "one of: " : "") + String.join(", ", choices) + ".";
        throw error(found, what + "." + (near.isEmpty() ? remedy : near));
    }

    /** As it was written, on one line. */
    String textOf(ParserRuleContext context) {
        return tokens.getText(context).replaceAll("\\s+", " ");
    }

    InputException error(ParserRuleContext at, String sentences) {
        return error(at.getStart(), sentences);
    }

    InputException error(Token at, String sentences) {
        return error(at.getLine(), at.getCharPositionInLine(), sentences);
    }

    private InputException error(int line, int offset, String sentences) {
        return new InputException(file + ", line " + line + ", column " + (offset + 1) + ": " + sentences);
    }
}
