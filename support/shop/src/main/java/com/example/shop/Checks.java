package com.example.shop;

import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Turns bad input into a 400 or a 404. */
final class Checks {
    private Checks() {}

    static int between(String field, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, field + " must be from " + least + " to " + most + ".");
        }
        return value;
    }

    static String text(String field, String value, int longest) {
        between("The length of " + field, value.length(), 1, longest);
        return value;
    }

    static <T> T found(Optional<T> value) {
        return value.orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
}
