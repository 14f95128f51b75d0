-- What the source has and the rules cannot use, for the summary of a run.
SELECT 'Fielding rows for LF, CF or RF, which repeat OF' AS what, count(*) AS n
FROM Fielding WHERE POS IN ('LF', 'CF', 'RF')
UNION ALL
SELECT 'Fielding rows with an unknown POS', count(*)
FROM Fielding ANTI JOIN positions USING (POS) WHERE POS NOT IN ('LF', 'CF', 'RF')
UNION ALL
SELECT 'HallOfFame rows whose inducted is neither Y nor N', count(*)
FROM HallOfFame WHERE inducted IS NULL OR inducted NOT IN ('Y', 'N')
UNION ALL
SELECT 'paid player-years with no fielding row', count(DISTINCT playerID, yearID)
FROM Salaries ANTI JOIN (Fielding JOIN positions USING (POS)) USING (playerID, yearID)
UNION ALL
SELECT 'pitching seasons with no outs, and so no ERA', count(*)
FROM seasons WHERE outs = 0
UNION ALL
SELECT 'pitching seasons whose league has no teams that year', count(*)
FROM seasons ANTI JOIN minimums USING (playerID, yearID)
UNION ALL
SELECT 'Teams rows with no Rank', count(*)
FROM Teams WHERE Rank IS NULL
ORDER BY lower(what)
