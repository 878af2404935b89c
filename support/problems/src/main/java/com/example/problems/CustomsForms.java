package com.example.problems;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Checks 40 fields of each form. Each field's method compiles its expression anew, as generated validators do. The twin
 * uses the compiled ones.
 */
public final class CustomsForms {
    private static final Pattern NAME = Pattern.compile("[A-Z][a-z]+( [A-Z][a-z]+)*");
    private static final Pattern STREET = Pattern.compile("[0-9]{1,4} [A-Za-z .'-]+");
    private static final Pattern TOWN = Pattern.compile("[A-Z][A-Za-z .'-]{1,30}");
    private static final Pattern POSTCODE = Pattern.compile("[A-Z]{1,2}[0-9]{1,2} [0-9][A-Z]{2}");
    private static final Pattern COUNTRY = Pattern.compile("GB|DE|FR|NL|BE|ES|IT|PL|SE|US");
    private static final Pattern PHONE = Pattern.compile("[+][0-9]{2}( [0-9]{2,6}){1,3}");
    private static final Pattern EMAIL = Pattern.compile("[a-z0-9._-]+@[a-z0-9-]+[.][a-z]{2,}");
    private static final Pattern TAX_ID = Pattern.compile("[A-Z]{2}[0-9]{9}(B[0-9]{2})?");
    private static final int PARCELS = 50;

    private record Party(
            String name,
            String street,
            String town,
            String postcode,
            String country,
            String phone,
            String email,
            String taxId) {}

    private record Form(Party sender, Party receiver, Party importer, Party broker, Party carrier) {}

    private final boolean mended;

    private CustomsForms(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.jetty(launch, "/declarations", new CustomsForms(launch)::check);
        Launch.ready();
    }

    private List<Boolean> check(int shipment) {
        List<Boolean> results = new ArrayList<>();
        for (int parcel = 0; parcel < PARCELS; parcel++) {
            int first = shipment + parcel;
            results.add(isValid(
                    new Form(party(first), party(first + 1), party(first + 2), party(first + 3), party(first + 4))));
        }
        return results;
    }

    private static Party party(int number) {
        return new Party(
                "Ada Byron",
                number % 900 + " Oak Lane",
                "Leeds",
                "LS1 4AB",
                "NL",
                "+44 113 4960",
                "a@example.com",
                "GB123456789");
    }

    private boolean isValid(Form form) {
        return senderName(form)
                && senderStreet(form)
                && senderTown(form)
                && senderPostcode(form)
                && senderCountry(form)
                && senderPhone(form)
                && senderEmail(form)
                && senderTaxId(form)
                && receiverName(form)
                && receiverStreet(form)
                && receiverTown(form)
                && receiverPostcode(form)
                && receiverCountry(form)
                && receiverPhone(form)
                && receiverEmail(form)
                && receiverTaxId(form)
                && importerName(form)
                && importerStreet(form)
                && importerTown(form)
                && importerPostcode(form)
                && importerCountry(form)
                && importerPhone(form)
                && importerEmail(form)
                && importerTaxId(form)
                && brokerName(form)
                && brokerStreet(form)
                && brokerTown(form)
                && brokerPostcode(form)
                && brokerCountry(form)
                && brokerPhone(form)
                && brokerEmail(form)
                && brokerTaxId(form)
                && carrierName(form)
                && carrierStreet(form)
                && carrierTown(form)
                && carrierPostcode(form)
                && carrierCountry(form)
                && carrierPhone(form)
                && carrierEmail(form)
                && carrierTaxId(form);
    }

    private boolean senderName(Form form) {
        String value = form.sender().name();
        return mended ? NAME.matcher(value).matches() : value.matches(NAME.pattern()); // The problem.
    }

    private boolean senderStreet(Form form) {
        String value = form.sender().street();
        return mended ? STREET.matcher(value).matches() : value.matches(STREET.pattern()); // The problem.
    }

    private boolean senderTown(Form form) {
        String value = form.sender().town();
        return mended ? TOWN.matcher(value).matches() : value.matches(TOWN.pattern()); // The problem.
    }

    private boolean senderPostcode(Form form) {
        String value = form.sender().postcode();
        return mended ? POSTCODE.matcher(value).matches() : value.matches(POSTCODE.pattern()); // The problem.
    }

    private boolean senderCountry(Form form) {
        String value = form.sender().country();
        return mended ? COUNTRY.matcher(value).matches() : value.matches(COUNTRY.pattern()); // The problem.
    }

    private boolean senderPhone(Form form) {
        String value = form.sender().phone();
        return mended ? PHONE.matcher(value).matches() : value.matches(PHONE.pattern()); // The problem.
    }

    private boolean senderEmail(Form form) {
        String value = form.sender().email();
        return mended ? EMAIL.matcher(value).matches() : value.matches(EMAIL.pattern()); // The problem.
    }

    private boolean senderTaxId(Form form) {
        String value = form.sender().taxId();
        return mended ? TAX_ID.matcher(value).matches() : value.matches(TAX_ID.pattern()); // The problem.
    }

    private boolean receiverName(Form form) {
        String value = form.receiver().name();
        return mended ? NAME.matcher(value).matches() : value.matches(NAME.pattern()); // The problem.
    }

    private boolean receiverStreet(Form form) {
        String value = form.receiver().street();
        return mended ? STREET.matcher(value).matches() : value.matches(STREET.pattern()); // The problem.
    }

    private boolean receiverTown(Form form) {
        String value = form.receiver().town();
        return mended ? TOWN.matcher(value).matches() : value.matches(TOWN.pattern()); // The problem.
    }

    private boolean receiverPostcode(Form form) {
        String value = form.receiver().postcode();
        return mended ? POSTCODE.matcher(value).matches() : value.matches(POSTCODE.pattern()); // The problem.
    }

    private boolean receiverCountry(Form form) {
        String value = form.receiver().country();
        return mended ? COUNTRY.matcher(value).matches() : value.matches(COUNTRY.pattern()); // The problem.
    }

    private boolean receiverPhone(Form form) {
        String value = form.receiver().phone();
        return mended ? PHONE.matcher(value).matches() : value.matches(PHONE.pattern()); // The problem.
    }

    private boolean receiverEmail(Form form) {
        String value = form.receiver().email();
        return mended ? EMAIL.matcher(value).matches() : value.matches(EMAIL.pattern()); // The problem.
    }

    private boolean receiverTaxId(Form form) {
        String value = form.receiver().taxId();
        return mended ? TAX_ID.matcher(value).matches() : value.matches(TAX_ID.pattern()); // The problem.
    }

    private boolean importerName(Form form) {
        String value = form.importer().name();
        return mended ? NAME.matcher(value).matches() : value.matches(NAME.pattern()); // The problem.
    }

    private boolean importerStreet(Form form) {
        String value = form.importer().street();
        return mended ? STREET.matcher(value).matches() : value.matches(STREET.pattern()); // The problem.
    }

    private boolean importerTown(Form form) {
        String value = form.importer().town();
        return mended ? TOWN.matcher(value).matches() : value.matches(TOWN.pattern()); // The problem.
    }

    private boolean importerPostcode(Form form) {
        String value = form.importer().postcode();
        return mended ? POSTCODE.matcher(value).matches() : value.matches(POSTCODE.pattern()); // The problem.
    }

    private boolean importerCountry(Form form) {
        String value = form.importer().country();
        return mended ? COUNTRY.matcher(value).matches() : value.matches(COUNTRY.pattern()); // The problem.
    }

    private boolean importerPhone(Form form) {
        String value = form.importer().phone();
        return mended ? PHONE.matcher(value).matches() : value.matches(PHONE.pattern()); // The problem.
    }

    private boolean importerEmail(Form form) {
        String value = form.importer().email();
        return mended ? EMAIL.matcher(value).matches() : value.matches(EMAIL.pattern()); // The problem.
    }

    private boolean importerTaxId(Form form) {
        String value = form.importer().taxId();
        return mended ? TAX_ID.matcher(value).matches() : value.matches(TAX_ID.pattern()); // The problem.
    }

    private boolean brokerName(Form form) {
        String value = form.broker().name();
        return mended ? NAME.matcher(value).matches() : value.matches(NAME.pattern()); // The problem.
    }

    private boolean brokerStreet(Form form) {
        String value = form.broker().street();
        return mended ? STREET.matcher(value).matches() : value.matches(STREET.pattern()); // The problem.
    }

    private boolean brokerTown(Form form) {
        String value = form.broker().town();
        return mended ? TOWN.matcher(value).matches() : value.matches(TOWN.pattern()); // The problem.
    }

    private boolean brokerPostcode(Form form) {
        String value = form.broker().postcode();
        return mended ? POSTCODE.matcher(value).matches() : value.matches(POSTCODE.pattern()); // The problem.
    }

    private boolean brokerCountry(Form form) {
        String value = form.broker().country();
        return mended ? COUNTRY.matcher(value).matches() : value.matches(COUNTRY.pattern()); // The problem.
    }

    private boolean brokerPhone(Form form) {
        String value = form.broker().phone();
        return mended ? PHONE.matcher(value).matches() : value.matches(PHONE.pattern()); // The problem.
    }

    private boolean brokerEmail(Form form) {
        String value = form.broker().email();
        return mended ? EMAIL.matcher(value).matches() : value.matches(EMAIL.pattern()); // The problem.
    }

    private boolean brokerTaxId(Form form) {
        String value = form.broker().taxId();
        return mended ? TAX_ID.matcher(value).matches() : value.matches(TAX_ID.pattern()); // The problem.
    }

    private boolean carrierName(Form form) {
        String value = form.carrier().name();
        return mended ? NAME.matcher(value).matches() : value.matches(NAME.pattern()); // The problem.
    }

    private boolean carrierStreet(Form form) {
        String value = form.carrier().street();
        return mended ? STREET.matcher(value).matches() : value.matches(STREET.pattern()); // The problem.
    }

    private boolean carrierTown(Form form) {
        String value = form.carrier().town();
        return mended ? TOWN.matcher(value).matches() : value.matches(TOWN.pattern()); // The problem.
    }

    private boolean carrierPostcode(Form form) {
        String value = form.carrier().postcode();
        return mended ? POSTCODE.matcher(value).matches() : value.matches(POSTCODE.pattern()); // The problem.
    }

    private boolean carrierCountry(Form form) {
        String value = form.carrier().country();
        return mended ? COUNTRY.matcher(value).matches() : value.matches(COUNTRY.pattern()); // The problem.
    }

    private boolean carrierPhone(Form form) {
        String value = form.carrier().phone();
        return mended ? PHONE.matcher(value).matches() : value.matches(PHONE.pattern()); // The problem.
    }

    private boolean carrierEmail(Form form) {
        String value = form.carrier().email();
        return mended ? EMAIL.matcher(value).matches() : value.matches(EMAIL.pattern()); // The problem.
    }

    private boolean carrierTaxId(Form form) {
        String value = form.carrier().taxId();
        return mended ? TAX_ID.matcher(value).matches() : value.matches(TAX_ID.pattern()); // The problem.
    }
}
