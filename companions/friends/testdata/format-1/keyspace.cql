CREATE TABLE migrations (version int PRIMARY KEY);
CREATE TABLE visits (
    user bigint, bucket bigint, ends bigint, starts bigint, friend bigint, lat double, lng double,
    PRIMARY KEY ((user, bucket), ends, starts, friend, lat, lng));
CREATE TABLE totals (
    user bigint, level int, parent bigint, period bigint, seconds frozen<map<bigint, bigint>>,
    PRIMARY KEY ((user, level, parent), period));
INSERT INTO migrations JSON '{"version": 1}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2498, "ends": 1510851600, "starts": 1510822800, "friend": 3, "lat": 48.87, "lng": 2.33}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2498, "ends": 1511074800, "starts": 1510952400, "friend": 2, "lat": 48.8867, "lng": 2.3431}';
INSERT INTO visits JSON '{"user": 3, "bucket": 2484, "ends": 1502755200, "starts": 1502323200, "friend": 1, "lat": 43.2965, "lng": 5.3698}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2482, "ends": 1501718400, "starts": 1501545600, "friend": 3, "lat": 43.2965, "lng": 5.3698}';
INSERT INTO visits JSON '{"user": 3, "bucket": 2482, "ends": 1501718400, "starts": 1501545600, "friend": 1, "lat": 43.2965, "lng": 5.3698}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2497, "ends": 1510727400, "starts": 1510693200, "friend": 2, "lat": 48.8566, "lng": 2.3522}';
INSERT INTO visits JSON '{"user": 3, "bucket": 2498, "ends": 1510851600, "starts": 1510822800, "friend": 1, "lat": 48.87, "lng": 2.33}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2483, "ends": 1502323200, "starts": 1501718400, "friend": 3, "lat": 43.2965, "lng": 5.3698}';
INSERT INTO visits JSON '{"user": 2, "bucket": 2498, "ends": 1511074800, "starts": 1510952400, "friend": 1, "lat": 48.8867, "lng": 2.3431}';
INSERT INTO visits JSON '{"user": 2, "bucket": 2497, "ends": 1510727400, "starts": 1510693200, "friend": 1, "lat": 48.8566, "lng": 2.3522}';
INSERT INTO visits JSON '{"user": 1, "bucket": 2484, "ends": 1502755200, "starts": 1502323200, "friend": 3, "lat": 43.2965, "lng": 5.3698}';
INSERT INTO visits JSON '{"user": 3, "bucket": 2483, "ends": 1502323200, "starts": 1501718400, "friend": 1, "lat": 43.2965, "lng": 5.3698}';
UPDATE totals USING TIMESTAMP 28800 SET seconds = fromJson('{"1": 28800}')
    WHERE user = 3 AND level = 0 AND parent = 48 AND period = 2498;
UPDATE totals USING TIMESTAMP 1238400 SET seconds = fromJson('{"1": 1238400}')
    WHERE user = 3 AND level = 2 AND parent = 0 AND period = 0;
UPDATE totals USING TIMESTAMP 1395000 SET seconds = fromJson('{"2": 156600, "3": 1238400}')
    WHERE user = 1 AND level = 2 AND parent = 0 AND period = 0;
UPDATE totals USING TIMESTAMP 34200 SET seconds = fromJson('{"2": 34200}')
    WHERE user = 1 AND level = 0 AND parent = 48 AND period = 2497;
UPDATE totals USING TIMESTAMP 151200 SET seconds = fromJson('{"2": 122400, "3": 28800}')
    WHERE user = 1 AND level = 0 AND parent = 48 AND period = 2498;
UPDATE totals USING TIMESTAMP 156600 SET seconds = fromJson('{"1": 156600}')
    WHERE user = 2 AND level = 1 AND parent = 0 AND period = 48;
UPDATE totals USING TIMESTAMP 172800 SET seconds = fromJson('{"1": 172800}')
    WHERE user = 3 AND level = 0 AND parent = 47 AND period = 2482;
UPDATE totals USING TIMESTAMP 604800 SET seconds = fromJson('{"1": 604800}')
    WHERE user = 3 AND level = 0 AND parent = 47 AND period = 2483;
UPDATE totals USING TIMESTAMP 432000 SET seconds = fromJson('{"1": 432000}')
    WHERE user = 3 AND level = 0 AND parent = 47 AND period = 2484;
UPDATE totals USING TIMESTAMP 1209600 SET seconds = fromJson('{"3": 1209600}')
    WHERE user = 1 AND level = 1 AND parent = 0 AND period = 47;
UPDATE totals USING TIMESTAMP 185400 SET seconds = fromJson('{"2": 156600, "3": 28800}')
    WHERE user = 1 AND level = 1 AND parent = 0 AND period = 48;
UPDATE totals USING TIMESTAMP 34200 SET seconds = fromJson('{"1": 34200}')
    WHERE user = 2 AND level = 0 AND parent = 48 AND period = 2497;
UPDATE totals USING TIMESTAMP 122400 SET seconds = fromJson('{"1": 122400}')
    WHERE user = 2 AND level = 0 AND parent = 48 AND period = 2498;
UPDATE totals USING TIMESTAMP 172800 SET seconds = fromJson('{"3": 172800}')
    WHERE user = 1 AND level = 0 AND parent = 47 AND period = 2482;
UPDATE totals USING TIMESTAMP 604800 SET seconds = fromJson('{"3": 604800}')
    WHERE user = 1 AND level = 0 AND parent = 47 AND period = 2483;
UPDATE totals USING TIMESTAMP 432000 SET seconds = fromJson('{"3": 432000}')
    WHERE user = 1 AND level = 0 AND parent = 47 AND period = 2484;
UPDATE totals USING TIMESTAMP 1209600 SET seconds = fromJson('{"1": 1209600}')
    WHERE user = 3 AND level = 1 AND parent = 0 AND period = 47;
UPDATE totals USING TIMESTAMP 28800 SET seconds = fromJson('{"1": 28800}')
    WHERE user = 3 AND level = 1 AND parent = 0 AND period = 48;
UPDATE totals USING TIMESTAMP 156600 SET seconds = fromJson('{"1": 156600}')
    WHERE user = 2 AND level = 2 AND parent = 0 AND period = 0;
