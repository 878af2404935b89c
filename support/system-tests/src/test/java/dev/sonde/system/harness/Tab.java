package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sonde.benchmarks.measure.Chromium;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A real headless browser on one of the explorer's pages. Elements are named by CSS selectors. */
public final class Tab implements AutoCloseable {
    private static final String CANVAS = ".flame canvas";
    private static final int ROW_PIXELS = 20;

    private final ChromeDriver driver;
    private String page = "";

    public Tab() {
        Chromium chromium = Chromium.find().orElse(null);
        if (chromium == null) {
            Prerequisites.missing("The explorer's tests need chromium and chromedriver on the PATH.");
        }
        driver = chromium.start(true);
    }

    public void open(String url) {
        driver.get("about:blank");
        driver.manage().logs().get(LogType.PERFORMANCE);
        page = url.replaceFirst("#.*", "");
        driver.get(url);
        until(() -> all("main").size() == 1 && all(".loading").isEmpty());
    }

    /** Fails on anything in the console, and on any request but for the page itself. */
    public void assertQuiet() throws IOException {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .noneMatch(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue());
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            JsonNode message = new ObjectMapper().readTree(entry.getMessage()).path("message");
            String url = message.at("/params/request/url").asText();
            if (message.path("method").asText().equals("Network.requestWillBeSent") && !url.startsWith("data:")) {
                assertThat(url).isEqualTo(page);
            }
        }
    }

    public void until(Supplier<Boolean> condition) {
        new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(20))
                .ignoring(WebDriverException.class)
                .withMessage(() -> url() + " shows: " + text("body"))
                .until(unused -> condition.get());
    }

    /** Waits until the element's text matches somewhere, and returns all of it. */
    public String await(String selector, String regex) {
        until(() -> text(selector).matches("(?s).*(?:" + regex + ").*"));
        return text(selector);
    }

    public String text(String selector) {
        return driver.findElement(By.cssSelector(selector)).getText();
    }

    public List<String> texts(String selector) {
        return all(selector).stream().map(WebElement::getText).toList();
    }

    /** The text of each cell in a table's body, read in one call. */
    @SuppressWarnings("unchecked") // The script returns arrays of strings.
    public List<List<String>> rows(String table) {
        return (List<List<String>>) script(
                "return [...arguments[0].tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.innerText.trim()))",
                one(table));
    }

    /** Takes the steps in a window 390 pixels wide. */
    public void onPhone(Runnable steps) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", true));
        try {
            steps.run();
        } finally {
            driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    public WebElement one(String selector) {
        until(() -> !all(selector).isEmpty());
        return all(selector).get(0);
    }

    public void choose(String selector, String value) {
        new Select(one(selector)).selectByValue(value);
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public void back() {
        driver.navigate().back();
    }

    public Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /** Drags across an element, between two shares of its width. */
    public void drag(String selector, double from, double until) {
        WebElement element = one(selector);
        int width = element.getRect().getWidth();
        new Actions(driver)
                .moveToElement(element, (int) ((from - 0.5) * width), 0)
                .clickAndHold()
                .moveToElement(element, (int) ((until - 0.5) * width), 0)
                .release()
                .perform();
    }

    /** Clicks the flame graph at a share of its width, in a row counted from the top. */
    public void clickFlame(double share, int row) {
        WebElement canvas = one(CANVAS);
        script("arguments[0].scrollIntoView({ block: 'center' })", canvas);
        int x = (int) ((share - 0.5) * canvas.getRect().getWidth());
        int y = row * ROW_PIXELS + ROW_PIXELS / 2 - canvas.getRect().getHeight() / 2;
        new Actions(driver).moveToElement(canvas, x, y).click().perform();
    }

    /** Waits until the flame graph has been drawn with this frame at full width. */
    public void awaitZoom(String label) {
        until(() -> label.equals(one(CANVAS).getDomAttribute("data-zoomed")));
    }

    /** How many of the flame graph's pixels have the colour of a legend entry. */
    public long pixelsOf(String legend) {
        return (Long) script("""
                const entry = [...document.querySelectorAll('.legend li')].find((li) => li.textContent === arguments[0]);
                const [r, g, b] = getComputedStyle(entry.firstChild).backgroundColor.match(/\\d+/g).map(Number);
                const canvas = document.querySelector('.flame canvas');
                const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                copy.drawImage(canvas, 0, 0);
                const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
                let count = 0;
                for (let i = 0; i < data.length; i += 4) {
                  count += data[i] === r && data[i + 1] === g && data[i + 2] === b;
                }
                return count;""", legend);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
