package com.example.shop;

import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

/** Starts the shop. Every page needs a login, and every form a CSRF token. */
@SpringBootApplication(proxyBeanMethods = false)
public class ShopApplication {
    // The least that bcrypt allows, since a search logs in for every trial.
    private static final int HASH_STRENGTH = 4;

    public static void main(String[] arguments) {
        SpringApplication.run(ShopApplication.class, arguments);
    }

    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(routes -> routes.requestMatchers("/login", "/error", "/shop.css")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .formLogin(form -> form.loginPage("/login").defaultSuccessUrl("/", true))
                .build();
    }

    @Bean
    PasswordEncoder passwordEncoder() {
        return new BCryptPasswordEncoder(HASH_STRENGTH);
    }

    @Bean
    UserDetailsService customers(PasswordEncoder encoder, @Value("${shop.password}") String password) {
        return new InMemoryUserDetailsManager(Stream.of("alice", "bob", "carol", "dave", "erin")
                .map(name -> User.withUsername(name)
                        .password(encoder.encode(password))
                        .roles("CUSTOMER")
                        .build())
                .toList());
    }
}
