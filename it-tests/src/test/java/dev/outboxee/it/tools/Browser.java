package dev.outboxee.it.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.outboxee.support.Liberty;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium, which can resolve no host but loopback. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser(Liberty server, String user) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,800",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .usingPort(Liberty.freePort())
                        .build(),
                options);

        driver.get("http://" + user + ":" + user + "@127.0.0.1:" + server.port() + "/shop/outbox");
    }

    /** Types wherever the focus is. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Reaches a link or a button with the Tab key alone, and presses Enter on it. */
    void press(String label) {
        await().ignoreExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(30))
                .until(() -> {
                    type(Keys.TAB);
                    WebElement focused = driver.switchTo().activeElement();
                    return List.of("a", "button").contains(focused.getTagName())
                            && focused.getText().equals(label);
                });
        type(Keys.ENTER);
    }

    /** Shift and Tab. */
    void back() {
        driver.switchTo().activeElement().sendKeys(Keys.chord(Keys.SHIFT, Keys.TAB));
    }

    /** Replaces the text of the field that has the focus. */
    void retype(UnaryOperator<String> change) {
        WebElement field = driver.switchTo().activeElement();
        String text = change.apply(field.getDomProperty("value"));
        field.sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
    }

    String sees(String... texts) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(text()).contains(texts));
        return text();
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /** Script errors, failed requests and what the content security policy blocked. */
    List<String> complaints() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private String text() {
        return String.valueOf(driver.executeScript("return document.body.innerText"));
    }

    private static File program(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        name + " is missing; on Debian, run: apt-get install chromium-driver"));
    }
}
