---- MODULE CSV ----
CSVRead(columns, delimiter, file) == Native
CSVRecords(file) == Native

CSVWrite(template, values, file) == Unavailable
CSVWriteRecord(record, delimiter, headers, file) == Unavailable
====
