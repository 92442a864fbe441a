--
-- PostgreSQL database dump
--

\restrict UjQRfb22S2p2832lZHOpk8KpWMmjbEl8SYAagbk6CkBIrYLrw7INz8mjL2g6Doj

-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: first_car(); Type: FUNCTION; Schema: public; Owner: knight
--

CREATE FUNCTION public.first_car() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ begin insert into cars values (new.id, 400); return new; end $$;


ALTER FUNCTION public.first_car() OWNER TO knight;

--
-- Name: twice(integer); Type: FUNCTION; Schema: public; Owner: knight
--

CREATE FUNCTION public.twice(n integer) RETURNS integer
    LANGUAGE sql
    BEGIN ATOMIC
 SELECT
         CASE
             WHEN (n > 0) THEN (n * 2)
             ELSE 0
         END AS "case";
END;


ALTER FUNCTION public.twice(n integer) OWNER TO knight;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: knight
--

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    note text,
    photo bytea
);


ALTER TABLE public.accounts OWNER TO knight;

--
-- Name: accounts_id_seq; Type: SEQUENCE; Schema: public; Owner: knight
--

CREATE SEQUENCE public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE public.accounts_id_seq OWNER TO knight;

--
-- Name: accounts_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: knight
--

ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;


--
-- Name: cars; Type: TABLE; Schema: public; Owner: knight
--

CREATE TABLE public.cars (
    owner bigint,
    model integer
);


ALTER TABLE public.cars OWNER TO knight;

--
-- Name: empty; Type: TABLE; Schema: public; Owner: knight
--

CREATE TABLE public.empty (
    n integer
);


ALTER TABLE public.empty OWNER TO knight;

--
-- Name: owners; Type: VIEW; Schema: public; Owner: knight
--

CREATE VIEW public.owners AS
 SELECT accounts.name,
    cars.model
   FROM (public.accounts
     JOIN public.cars ON ((cars.owner = accounts.id)));


ALTER TABLE public.owners OWNER TO knight;

--
-- Name: accounts id; Type: DEFAULT; Schema: public; Owner: knight
--

ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: knight
--

COPY public.accounts (id, name, note, photo) FROM stdin;
1	Ann	it's; -- migrate:down\nfine	\\x00ff
2	Боб	\N	\N
\.


--
-- Data for Name: cars; Type: TABLE DATA; Schema: public; Owner: knight
--

COPY public.cars (owner, model) FROM stdin;
1	411
\.


--
-- Data for Name: empty; Type: TABLE DATA; Schema: public; Owner: knight
--

COPY public.empty (n) FROM stdin;
\.


--
-- Name: accounts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: knight
--

SELECT pg_catalog.setval('public.accounts_id_seq', 2, true);


--
-- Name: accounts accounts_name_key; Type: CONSTRAINT; Schema: public; Owner: knight
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_name_key UNIQUE (name);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: knight
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: accounts first_car; Type: TRIGGER; Schema: public; Owner: knight
--

CREATE TRIGGER first_car AFTER INSERT ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.first_car();


--
-- Name: cars cars_owner_fkey; Type: FK CONSTRAINT; Schema: public; Owner: knight
--

ALTER TABLE ONLY public.cars
    ADD CONSTRAINT cars_owner_fkey FOREIGN KEY (owner) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict UjQRfb22S2p2832lZHOpk8KpWMmjbEl8SYAagbk6CkBIrYLrw7INz8mjL2g6Doj

