package e2e

import (
	"fmt"
	"strings"
	"testing"

	"baseball/internal/fixture"
	"baseball/internal/lahman"
)

const allTables = "AllstarFull,Fielding,HallOfFame,Pitching,PitchingPost,Salaries,Teams"

// TestPublishedDump has the ways of the published SQL dumps, and a user who may only read, over TLS.
func TestPublishedDump(t *testing.T) {
	db := loaded(t, league)
	for _, table := range lahman.Tables {
		for _, column := range table.Columns {
			db.exec(fmt.Sprintf("ALTER TABLE %s MODIFY `%s` VARCHAR(255) FIRST", table.Name, column.Name))
			db.exec(fmt.Sprintf("UPDATE %s SET `%s` = '' WHERE `%[2]s` IS NULL", table.Name, column.Name))
		}
	}
	db.exec(`
		ALTER TABLE HallOfFame CHANGE yearID yearid SMALLINT, MODIFY inducted ENUM('Y', 'N'), RENAME halloffame;
		ALTER TABLE Salaries MODIFY salary DOUBLE, MODIFY yearID YEAR;
		ALTER TABLE PitchingPost MODIFY W TINYINT(1), MODIFY ER DECIMAL(6, 2);
		ALTER TABLE Fielding MODIFY POS CHAR(3);
		ALTER TABLE Teams CHANGE Rank teamRank VARCHAR(255);
		UPDATE Salaries SET salary = 50000000 WHERE playerID = 'hitter01'`)
	db.exec(fmt.Sprintf("REVOKE ALL ON %s.* FROM %[1]s@'127.0.0.1'", db.name))
	db.exec(fmt.Sprintf("GRANT SELECT ON %s.* TO %[1]s@'127.0.0.1' REQUIRE SSL", db.name))

	refuses(t, db.address, "Access denied", "needs TLS, add ?ssl-mode=")
	refuses(t, db.address+"?ssl-mode=VERIFY_IDENTITY", "certificate", "ssl-mode=REQUIRED")
	same(t, leagueReports(t), reportsOf(t, db.address+"?ssl-mode=REQUIRED"))
}

// TestBadDatabase adds each fault to a table that is read no later than that of the one before.
func TestBadDatabase(t *testing.T) {
	db := newDatabase(t)
	refuses(t, db.address, "Unknown database")
	start(t, "load", league, db.address).succeeds()
	refuses(t, strings.Replace(db.address, password, password+"!", 1), "Access denied", "MYSQL_PWD")

	db.exec(`UPDATE HallOfFame SET category = 'Player\0' WHERE playerID = 'iron01'`)
	refuses(t, db.address, "HallOfFame: the row of iron01", `category is "Player\x00", which has a control character`)

	db.exec("INSERT INTO Fielding VALUES ('mask01', 2001, 1, 'ELM', 'C', 12), ('ace01', 2001, 1, 'BIR', 'P', 2)")
	refuses(t, db.address,
		`reading Fielding: two rows have playerID "mask01", yearID "2001", stint "1", POS "C", `,
		`but differ in G ("11" and "12")`)

	db.exec("ALTER TABLE Fielding MODIFY G VARCHAR(255); UPDATE Fielding SET G = 'l1' WHERE playerID = 'mask01'")
	refuses(t, db.address, `reading Fielding: the row of mask01 in 2001: G is "l1", which is not a whole number`)

	db.exec("ALTER TABLE AllstarFull DROP gameID; INSERT INTO AllstarFull SELECT * FROM AllstarFull")
	refuses(t, db.address, "reading AllstarFull: every row is there more than once", "gameID")

	db.exec("ALTER TABLE AllstarFull MODIFY yearID VARCHAR(255)")
	db.exec("UPDATE AllstarFull SET yearID = 'soon' WHERE playerID = 'iron01'")
	refuses(t, db.address, "iron01", `yearID is "soon"`)

	db.exec("UPDATE AllstarFull SET yearID = NULL")
	refuses(t, db.address, "reading AllstarFull: every row lacks one of playerID, yearID")

	db.exec("DELETE FROM AllstarFull")
	refuses(t, db.address, "reading AllstarFull: the table has no rows")

	db.exec("ALTER TABLE Teams DROP AB")
	refuses(t, db.address, "in the table Teams, the column AB is missing")

	db.exec("DROP TABLE Salaries")
	refuses(t, db.address, "the table Salaries is missing")
}

func TestLoad(t *testing.T) {
	db := newDatabase(t)
	withPassword := env{"MYSQL_PWD=" + password}
	address := strings.Replace(db.address, ":"+password, "", 1)
	same(t, "Loaded 116 rows into "+address+"\n", withPassword.start(t, "load", league, address).succeeds())
	same(t, allTables, db.tables())
	same(t, "Cedar Falls, Lower Town", db.value("SELECT name FROM DB.Teams WHERE AB = 190 AND divID IS NULL"))

	const salary = "SELECT salary FROM DB.Salaries WHERE yearID = 1960"
	changed := fixture.League(t).
		Replace(t, "Salaries.csv", "12000", "13000").
		Replace(t, "Teams.csv", "Hazelton", `Hä'zel\⚾`)
	dir := changed.Write(t)
	start(t, "load", dir, db.address).exits(1, "the table AllstarFull exists; --replace")
	noNumber := changed.Replace(t, "Teams.csv", "1390", "many").Write(t)
	start(t, "load", "--replace", noNumber, db.address).exits(1, `line 16: AB is "many"`)
	start(t, "load", "--replace", onlyHeaders(t).Write(t), db.address).exits(1, "it has a header, but no rows")
	latin1 := fixture.League(t).Replace(t, "Teams.csv", "Hazelton", "H\xe4zelton").Write(t)
	start(t, "load", "--replace", latin1, db.address).exits(1, `name is "H\xe4zelton Herons", which is not UTF-8`)
	same(t, allTables, db.tables())

	dying := db.addressAt(dyingAt(t, db.server, "Ashford"))
	start(t, "load", "--replace", dir, dying).exits(1, "loading Teams", "lost the connection")
	same(t, "12000", db.value(salary))

	before := db.tables()
	start(t, "load", "--replace", dir, db.address).succeeds()
	same(t, before, db.tables())
	same(t, "13000", db.value(salary))
	same(t, `Hä'zel\⚾ Herons`, db.value("SELECT name FROM DB.Teams WHERE AB = 1390"))
}
