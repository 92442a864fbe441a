create table cars (id int auto_increment primary key, slot serial, model int);
