import type { Person } from '@/contract/people';
import { found } from './database';
import type { Store } from './store';

export function listPeople({ db }: Store): Person[] {
  return db.prepare<[], Person>('SELECT name, role FROM people ORDER BY name').all();
}

/** Gives the person as first spelt, if the name is known in another letter case. */
export function addPerson({ db }: Store, person: Person): Person {
  db.prepare('INSERT INTO people (name, role) VALUES (@name, @role) ON CONFLICT DO NOTHING').run(person);
  const known = db.prepare<[Person], Person>('SELECT name, role FROM people WHERE name = @name AND role = @role');
  return found(known.get(person), 'person');
}
