package dev.sonde.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassSelectionTest {
    @ParameterizedTest
    @CsvSource({
        "com.shop,true",
        "com.shop.,true",
        "com.shop.*,true",
        "com.shop.**,true",
        "com.shop.Cart,true",
        "com.sho,false"
    })
    void includesWholeNamesHoweverTheyEnd(String include, boolean expected) {
        assertThat(new ClassSelection(List.of(include)).includes(getClass().getModule(), "com/shop/Cart$Line", false))
                .isEqualTo(expected);
    }
}
