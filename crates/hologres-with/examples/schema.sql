CREATE TABLE public.orders (id bigint PRIMARY KEY, total numeric(12, 2));
