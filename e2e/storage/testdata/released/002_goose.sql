-- +goose Up
create table gone (n integer);
-- +goose Down
drop table gone;
