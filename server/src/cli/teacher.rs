//! `pegboard teacher`: accounts for whoever can reach the database.

use std::io::Write;

use anyhow::Context;

use super::{DatabaseFlag, database};
use crate::school::accounts::teachers::{self, NewTeacher, PasswordHash};
use crate::store::{Account, Db};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Create a teacher. The first one is an administrator
    Add {
        #[arg(long)]
        name: String,
        #[command(flatten)]
        account: Credentials,
    },
    /// Set a new password, unlock the account, and revoke its sign-ins and API tokens
    Reset(Credentials),
    /// Print each teacher's address, name and role
    List(DatabaseFlag),
}

#[derive(clap::Args)]
pub(super) struct Credentials {
    email: String,
    /// Read the password from the first line of standard input
    #[arg(long, required = true)]
    password_stdin: bool,
    /// Make the teacher an administrator
    #[arg(long)]
    admin: bool,
    #[command(flatten)]
    database: DatabaseFlag,
}

pub(super) async fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Add { name, account } => add(&name, account).await?,
        Command::Reset(account) => reset(account).await?,
        Command::List(database) => {
            let db = Db::open_existing(&database.location()?).await?;
            for Account { email, name, is_admin, .. } in teachers::list(&db).await? {
                let role = if is_admin { "administrator" } else { "teacher" };
                writeln!(std::io::stdout(), "{email}\t{name}\t{role}")?;
            }
            db.close().await;
        }
    }
    Ok(())
}

async fn add(name: &str, given: Credentials) -> anyhow::Result<()> {
    let new = NewTeacher::new(&given.email, name, &read_password()?).await?;
    let location = given.database.location()?;
    let db = database::open(&location).await?;
    let mut tx = db.write().await?;
    let id = teachers::create(&mut tx, &new).await?;
    if given.admin {
        teachers::set_admin(&mut tx, &id, true).await?;
    }
    tx.commit().await?;
    db.close().await;
    eprintln!("Added {} to {location}.", given.email);
    Ok(())
}

async fn reset(given: Credentials) -> anyhow::Result<()> {
    let password = PasswordHash::new(&read_password()?).await?;
    let db = Db::open_existing(&given.database.location()?).await?;
    let account = find(&db, &given.email).await?;
    let mut tx = db.write().await?;
    teachers::revoke_access(&mut tx, &account.id).await?;
    teachers::set_password(&mut tx, &account.id, &password).await?;
    teachers::set_admin(&mut tx, &account.id, account.is_admin || given.admin).await?;
    tx.commit().await?;
    db.close().await;
    eprintln!("{} has a new password.", account.email);
    Ok(())
}

pub(super) async fn find(db: &Db, email: &str) -> anyhow::Result<Account> {
    let account = teachers::by_email(db, email).await?;
    account.with_context(|| {
        format!("no teacher has the address {email}; `pegboard teacher list` shows them all")
    })
}

fn read_password() -> anyhow::Result<String> {
    let line = std::io::stdin().lines().next().transpose().context("cannot read the password")?;
    // PowerShell and Notepad put a byte-order mark first.
    Ok(line.unwrap_or_default().trim_start_matches('\u{feff}').to_owned())
}
