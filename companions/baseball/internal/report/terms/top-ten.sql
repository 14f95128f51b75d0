-- A league's season is as long as the greatest W + L of its teams.
CREATE TEMPORARY VIEW leagues AS
SELECT yearID, lgID, max(zeroifnull(W) + zeroifnull(L)) AS games
FROM Teams
GROUP BY yearID, lgID;

-- To qualify takes an inning, of three outs, for each game of the longest season among the pitcher's leagues.
-- A stint that names no league may have been in any.
CREATE TEMPORARY VIEW minimums AS
SELECT playerID, yearID, 3 * max(games) AS minimum_outs
FROM Pitching JOIN leagues USING (yearID)
WHERE Pitching.lgID = leagues.lgID OR Pitching.lgID IS NULL
GROUP BY playerID, yearID;

-- Each year's ten lowest ERAs among those who qualify. A tie goes to more outs, then by player.
CREATE TEMPORARY VIEW top_ten AS
SELECT *
FROM (
    SELECT *, row_number() OVER (PARTITION BY yearID ORDER BY era, outs DESC, playerID) AS place
    FROM seasons JOIN minimums USING (playerID, yearID)
    WHERE outs >= minimum_outs AND era IS NOT NULL
)
LEFT JOIN post_seasons USING (playerID, yearID)
WHERE place <= 10;
