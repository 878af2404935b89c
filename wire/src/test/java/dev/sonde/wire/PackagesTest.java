package dev.sonde.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackagesTest {
    @ParameterizedTest
    @CsvSource({
        "com.shop,com.shop.Cart,true",
        "com.shop,com.shopify.Cart,false",
        "com.shop.*,com.shopify.Cart,false",
        "com/shop/,com.shop.Cart.add,true",
        "com.shop.**,com/shop/Cart,true",
        "com.shop.Cart,com.shop.Cart$Line,true",
        "com.shop.Cart,com.shop.Carton,false",
        "std,std::sort,true"
    })
    void matchesWholeWordsOnly(String typed, String name, boolean expected) {
        assertThat(new Packages(List.of(typed)).contains(name)).isEqualTo(expected);
    }
}
